# The Toeplitz hash of receive-side scaling. Its input is the source and destination addresses, then the two
# ports. Each set bit of the input adds, by XOR, the 32 bits of the key that start at the same place. So what
# holds for every single bit holds for every flow, and no flows need to be sampled.
#
# Keys are strings of 0 and 1. WIDTH is the bits in an address: 32 or 128.

function bits_of(hex,    i, bits) {
  gsub(/:/, "", hex)
  for (i = 1; i <= length(hex); i++)
    bits = bits substr("0000000100100011010001010110011110001001101010111100110111101111",
      4 * from_hex(substr(hex, i, 1)) + 1, 4)
  return bits
}

function bitwise_xor(a, b,    bit, result) {
  for (bit = 1; a || b; bit *= 2) {
    if (a % 2 != b % 2) result += bit
    a = int(a / 2)
    b = int(b / 2)
  }
  return result + 0
}

# What the input's bit AT, from 0, adds to the hash.
function toeplitz_term(key, at,    i, term) {
  for (i = 1; i <= 32; i++) term = term * 2 + substr(key, at + i, 1)
  return term
}

# Whether the two fields of SIZE bits that start at AT can be swapped without changing the hash.
function toeplitz_swappable(key, at, size) {
  return substr(key, at + 1, size + 31) == substr(key, at + size + 1, size + 31)
}

function toeplitz_symmetric(key, width, with_ports) {
  return toeplitz_swappable(key, 0, width) && (!with_ports || toeplitz_swappable(key, 2 * width, 16))
}

# Fills REACHED, from 1, with the slots that flows can hash to in a table of SLOTS, a power of two.
# Random flows hit each of them equally often. Returns how many there are.
function toeplitz_reach(key, width, with_ports, slots, reached,    count, seen, at, term, i) {
  reached[count = 1] = 0
  seen[0] = 1
  for (at = 0; at < 2 * width + 32 * with_ports && count < slots; at++) {
    term = toeplitz_term(key, at) % slots
    if (term in seen) continue
    for (i = 1; i <= count; i++) seen[reached[count + i] = bitwise_xor(reached[i], term)] = 1
    count *= 2
  }
  return count
}
