# Exact arithmetic on counters of up to 64 bits, given and returned as digits. awk's own rounds past 2^53.

function is_count(text) { return text ~ /^[0-9]+$/ && length(text) <= 20 }

function high_digits(count) { return length(count) > 10 ? substr(count, 1, length(count) - 10) + 0 : 0 }
function low_digits(count) { return substr(count, length(count) > 10 ? length(count) - 9 : 1) + 0 }

# "" for a result below zero.
function join_digits(high, low) {
  if (low < 0) { low += 1e10; high-- }
  if (low >= 1e10) { low -= 1e10; high++ }
  if (high < 0) return ""
  return high ? sprintf("%.0f%010.0f", high, low) : sprintf("%.0f", low)
}

function plus(a, b) { return join_digits(high_digits(a) + high_digits(b), low_digits(a) + low_digits(b)) }
function minus(a, b) { return join_digits(high_digits(a) - high_digits(b), low_digits(a) - low_digits(b)) }

# How much a counter grew. One that fell from the top quarter of 32 or 64 bits to the bottom quarter has
# wrapped; any other fall is a reset, and gives "".
function growth(before, after,    rise) {
  if ((rise = minus(after, before)) != "") return rise
  if (before + 0 >= 3 * 2 ^ 30 && before + 0 < 2 ^ 32 && after + 0 < 2 ^ 30)
    return plus(minus("4294967296", before), after)
  if (before + 0 >= 3 * 2 ^ 62 && after + 0 < 2 ^ 62)
    return plus(minus("18446744073709551616", before), after)
  return ""
}
