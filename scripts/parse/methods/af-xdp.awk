# AF_XDP's captures. Suricata numbers the queues of all its sockets with one counter, so the workers of a second
# interface do not start at queue 0 (AFXDPAssignQueueID).

BEGIN {
  find_captures("af-xdp")
  while (next_capture()) {
    # Suricata reads neither key here.
    EFFECT["copy_iface"] = ""
    EFFECT["copy_mode"] = "none"
    EFFECT["filtered"] = "no"
    EFFECT["first_queue"] = QUEUES_TAKEN[AT_PID] + 0
    QUEUES_TAKEN[AT_PID] += EFFECT["threads"]
    # Suricata may start fewer workers than asked, and no socket list shows them.
    if (!READER_COUNT[AT_PID, AT_PORT]) EFFECT["threads"] = ""
    EFFECT["polling"] = yes_no(is_true(entry_value(AT_PID, AT_PORT, "enable-busy-poll", "yes")))
    read_napi(AT_PORT)
    read_zero_copy(AT_PORT)
  }
}

function read_napi(port,    field) {
  while (next_line("commands/af-xdp/napi")) {
    if (split(LINE, field, /[\/:]/) != 3 || field[1] != port) continue
    if (field[2] ~ /^(gro_flush_timeout|napi_defer_hard_irqs)$/) EFFECT[field[2]] = field[3]
  }
}

# `ss` gives a line for each socket, and then its details.
function read_zero_copy(port,    ours) {
  while (next_line("commands/af-xdp/ss")) {
    if (LINE ~ /^[0-9]/) ours = index(LINE, " " port ":q")
    else if (ours && LINE ~ /umem\(.*zc:[01]/) EFFECT["zero_copy"] = yes_no(LINE ~ /zc:1/)
  }
}
