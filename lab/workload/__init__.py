"""A workload like a real link's: rules, two mixes of traffic, and the attacks planted in them."""
