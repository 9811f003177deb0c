# Shares of a count, as in core/shares.sh, whose FEWEST_EVENTS is in the environment.

function exceeds(part, total, millionths) { return part + 0 >= ENVIRON["FEWEST_EVENTS"] + 0 && part * 1e6 >= total * millionths }

# Orders intervals by their loss. A handful of drops never outranks real loss, whatever its share.
function badness(drops, packets) { return packets + 0 ? drops / packets + 2 * exceeds(drops, packets, 0) : -1 }
