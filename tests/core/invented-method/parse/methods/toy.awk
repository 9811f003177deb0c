# Each worker has a ring of `slots` packets.
BEGIN {
  find_captures("toy")
  while (next_capture()) EFFECT["ring_size"] = entry_count(AT_PID, AT_PORT, "slots", 256)
}
