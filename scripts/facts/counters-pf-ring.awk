# How many of a card's queues PF_RING ZC reads. zc:eth2@0 is one queue, and zc:eth2 is the same one.
function parse_zero_copy(    queues, port, count) {
  while (next_line("pasted/pf-ring")) {
    split_line(":")
    if (LABEL == "Name") port = GIVEN
    else if (LABEL ~ /^(# Used )?RX Queues$/ && is_count(GIVEN)) queues[port] = GIVEN
  }
  for (port in queues) {
    if (!(count = count_opened("pasted/suricata-log", port))) count = count_opened("pasted/yaml", port)
    if (!count) continue
    emit("MACHINE", "-", "zero_copy_port", port)
    emit_number("MACHINE", "-", "zero_copy_read", count)
    return emit_number("MACHINE", "-", "zero_copy_queues", queues[port])
  }
}

function count_opened(path, port,    name, opened, count) {
  while (next_line(path))
    if (LINE !~ /^ *#/ && match(LINE, /zc:[A-Za-z0-9_]+(@[0-9]+)?/) && split(substr(LINE, RSTART + 3, RLENGTH - 3), name, "@"))
      count += name[1] == port && !opened[name[2] + 0]++
  return count
}
