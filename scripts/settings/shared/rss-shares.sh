# When an RSS table is even enough. The audit and the read-back of `apply` both ask this.

# Slots rarely divide by the queues, and some drivers repeat a shorter table, which multiplies the remainder.
MOST_EXCESS_PERCENT=25

# shares_are_uneven LEAST MOST: the slots of the queues with the fewest and the most.
shares_are_uneven() { (($2 - $1 > 1 && ($2 - $1) * 100 > $1 * MOST_EXCESS_PERCENT)); }
