# Gives every capture method's counts the usual names, PACKETS and DROPS, where the packets include the drops.
# A part of read.awk.

BEGIN { read_methods(ENVIRON["SCRIPTS"] "/data/methods.tsv") }

# Keyed by the counter of packets, for the methods that a log can be known by.
function read_methods(file,    line, cells) {
  while ((getline line < file) > 0) {
    if (split(line, cells, "\t") < 8 || cells[5] !~ /^capture/ || cells[6] == PACKETS) continue
    DROPS_BESIDE[cells[6]] = cells[7]
    SUM_OF[cells[6]] = cells[8]
  }
}

function add_capture_counts(    rows, i, key) {
  if (("Total", PACKETS) in COUNT) return
  rows = ROWS
  for (i = 1; i <= rows; i++) {
    if (ROW[i] !~ /capture[.]/ || split(ROW[i], key, SUBSEP) < 2 || !(key[2] in SUM_OF)) continue
    count_method(key[1], count_of(key[1], key[2]), DROPS_BESIDE[key[2]], SUM_OF[key[2]])
  }
}

function count_method(thread, packets, lost, sum) {
  if (sum == "apart") packets = plus(packets, count_of(thread, lost))
  if (sum == "port" && thread != "Total") return store(thread, PACKETS, minus(packets, count_of(thread, lost)))
  store(thread, PACKETS, packets)
  if (sum == "port" || (thread, lost) in COUNT) store(thread, DROPS, count_of(thread, lost))
}
