# Gives the counts of other capture methods the names and the meaning of AF_PACKET's, whose packets include its
# drops. A part of read.awk. Each rule is from the method's own file in Suricata's source.

function add_capture_counts(    rows, i, key) {
  if (("Total", PACKETS) in COUNT) return
  rows = ROWS
  for (i = 1; i <= rows; i++) {
    if (ROW[i] !~ /capture[.](afxdp_|dag_)?packets$/) continue
    split(ROW[i], key, SUBSEP)
    if (key[2] == "capture.packets") count_dpdk(key[1])
    else if (key[2] == "capture.afxdp_packets") count_apart(key[1], key[2], DROPS)
    else if (key[2] == "capture.dag_packets") count_apart(key[1], key[2], "capture.dag_drops")
  }
}

# AF_XDP and DAG count only the packets that they received.
function count_apart(thread, received, lost) {
  store(thread, PACKETS, plus(count_of(thread, received), count_of(thread, lost)))
  if ((thread, lost) in COUNT) store(thread, DROPS, COUNT[thread, lost])
}

# capture.packets includes rx_errors. Those are the whole port's, though they stand under its first worker.
function count_dpdk(thread,    packets, errors) {
  packets = count_of(thread, "capture.packets")
  errors = count_of(thread, "capture.rx_errors")
  store(thread, PACKETS, thread == "Total" ? packets : minus(packets, errors))
  if (thread == "Total") store(thread, DROPS, errors)
}
