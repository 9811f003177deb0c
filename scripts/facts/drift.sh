# How the sensor differs from what `apply` has set.

facts_drift() { parse_with facts/drift; }
