# Suricata's counters, from two readings in the form that parse/stats/read.awk prints.

BEGIN {
  PORT_LOSSES["all"] = "capture.rx_errors"
  PORT_LOSSES["missed"] = "capture.dpdk.imissed"
  PORT_LOSSES["unbuffered"] = "capture.dpdk.no_mbufs"
  PORT_LOSSES["refused"] = "capture.dpdk.ierrors"
}

# Fills VALUE[READING, THREAD, NAME], UPTIME[READING], ZEROS[READING], IS_JSON[READING], and the second reading's TOTALS and THREADS.
function read_reading(instance, pid, reading,    field, fields, whole_reading, listed) {
  while (next_line(counters_file(reading, pid ".stats"))) {
    fields = split(LINE, field, "\t")
    if (field[1] == "reading") UPTIME[reading] = field[3]
    else if (field[1] == "end") whole_reading = 1
    else if (field[1] == "form") IS_JSON[reading] = field[2] == "json"
    else if (fields == 4 && is_count(field[4])) {
      if (field[2] == "Total" && field[4] + 0 == 0) ZEROS[reading] = 1
      VALUE[instance, reading, field[2], field[3]] = field[4]
      if (reading == 1) continue
      if (field[2] == "Total") TOTALS[field[3]]
      else if (field[3] ~ /^capture\./ && !listed[field[2]]++) THREADS[instance] = append(THREADS[instance], field[2])
    }
  }
  return whole_reading
}

# A thread's zeros are left out of a reading.
function counted(instance, thread, name) {
  return growth(VALUE[instance, 1, thread, name], VALUE[instance, 2, thread, name])
}

# The growth of a total, or "" where the readings do not show it. An absent counter is zero only in a form that
# leaves zeros out, and only if the record is whole (SPARSE). stats.log is often cut down to its capture rows.
function grown_total(instance, name) {
  if (name in TOTALS) return ZEROS[1] && VALUE[instance, 1, "Total", name] == "" ? "" : counted(instance, "Total", name)
  return SPARSE || name ~ /^capture[.]kernel_/ && !ZEROS[2] && !IS_JSON[2] ? counted(instance, "Total", name) : ""
}

function is_counter_name(name) { return name ~ /^[A-Za-z0-9_.-]+$/ && name ~ /[._]/ && name !~ /^(gap|past|quota|disks)_/ }

function parse_suricata(instance, pid, captures, events_setting,    note, at, first, second, state, name, more, quota, unused) {
  while (next_line(counters_file(2, pid ".source")))
    if ((at = index(LINE, "="))) note[substr(LINE, 1, at - 1)] = substr(LINE, at + 1)
  split("", TOTALS)
  split("", UPTIME)
  split("", ZEROS)
  split("", IS_JSON)
  first = read_reading(instance, pid, 1)
  second = read_reading(instance, pid, 2)
  SPARSE = !ZEROS[2] && "flow.memuse" in TOTALS
  state = find_state(instance, pid, note, first, second)
  if (state != "") emit("COUNTER", instance, "state", state)
  if (note["source"] != "") emit("COUNTER", instance, "source", note["source"])
  emit_number("COUNTER", instance, "interval", note["interval"])
  if (second) emit("COUNTER", instance, "seen", "yes")
  if (state == "running") {
    # A log dates each reading. The socket gives the time of asking, so the collector counts the refreshes.
    SPAN[instance] = is_count(note["span"]) ? note["span"] + 0 : UPTIME[2] - UPTIME[1]
    if (SPAN[instance] < 1) SPAN[instance] = 1
    CAPTURES[instance] = split(captures, unused, " ")
    emit("COUNTER", instance, "window", "yes")
    emit_number("COUNTER", instance, "span", whole(SPAN[instance]))
    if (SPARSE) emit("COUNTER", instance, "sparse", "yes")
    CAPTURED[instance] = grown_total(instance, "capture.kernel_packets")
    DROPPED[instance] = grown_total(instance, "capture.kernel_drops")
    parse_causes(instance, events_setting)
  } else {
    emit("COUNTER", instance, "gap_window", why_no_window(state, note))
    emit("COUNTER", instance, "gap_seen", why_no_window(state, note))
  }
  for (name in TOTALS) {
    if (!second || !is_counter_name(name)) continue
    emit_number("COUNTER", instance, "now/" name, VALUE[instance, 2, "Total", name])
    if (state != "running") continue
    if ((more = grown_total(instance, name)) + 0) emit_number("COUNTER", instance, name, more)
    else if (more == "") emit("COUNTER", instance, "unmeasured/" name, "yes")
  }
  parse_logs(instance, pid)
  if (second && state != "restarted") parse_past(instance, pid, UPTIME[2])
  for (at = 1; at <= 2; at++) read_pairs(counters_file(at, pid ".cpu.stat"), at, quota)
  emit_number("COUNTER", instance, "quota_periods", grown(quota, "nr_periods"))
  emit_number("COUNTER", instance, "quota_throttled", grown(quota, "nr_throttled"))
}

function find_state(instance, pid, note, first, second) {
  if ((1, pid) in STATE && STATE[2, pid] ~ /^[ZX]$/ || note["outcome"] == "restarted") return "restarted"
  if (STATE[2, pid] ~ /^[Tt]$/) return "paused"
  if (note["outcome"] ~ /^(stale|waiting|silent)$/) return note["outcome"]
  if (note["outcome"] != "refreshed" || !first || !second) return ""
  if (UPTIME[2] + 0 < UPTIME[1] + 0 || counted(instance, "Total", "capture.kernel_packets") == "") return "restarted"
  return "running"
}

function why_no_window(state, note) {
  if (state == "paused") return "Suricata is stopped by a signal or a debugger, so its counters do not change"
  if (state == "restarted") return "Suricata stopped or restarted during the measurement; run the audit again when it is running"
  if (state == "stale") return "Suricata's statistics were not updated, although they are due every " note["interval"] " s"
  if (state == "waiting")
    return "Suricata updates its counters every " note["interval"] " s, and the measurement ended before an update; run the audit with --window " \
      whole(2 * note["interval"] + 4)
  if (state == "silent") return "Suricata's statistics could not be read: " note["problem"]
  return "the snapshot does not have two readings of Suricata's counters; run the audit on the sensor, as root"
}

# A thread is named W#01-PORT, or without the port where its Suricata has only one.
function parse_capture(capture, instance, port, tids,    thread, threads, i, of, more, lost, names, packets, drops, sum, stuck, kind, port_lost) {
  parse_load(capture, tids)
  if (PORT_PPS[port] + 0) emit_rates(capture, PORT_PPS[port], PORT_BPS[port])
  if (!(instance in SPAN)) return
  threads = split(THREADS[instance], thread, " ")
  for (i = 1; i <= threads; i++) {
    of = thread[i]
    sub(/^[^-]*-/, "", of)
    sub(/~[0-9]+$/, "", of)
    if (CAPTURES[instance] > 1 && of != port) continue
    more = plus(counted(instance, thread[i], "capture.kernel_packets"), 0)
    lost = plus(counted(instance, thread[i], "capture.kernel_drops"), 0)
    # DPDK counts a whole port's loss under its first worker, so that belongs to no worker.
    for (kind in PORT_LOSSES) port_lost[kind] = plus(port_lost[kind], counted(instance, thread[i], PORT_LOSSES[kind]))
    names = append(names, thread[i])
    if (more + 0 == 0 && is_stuck(instance, thread[i])) stuck = append(stuck, thread[i])
    packets = append(packets, more)
    drops = append(drops, lost)
    sum["packets"] = plus(sum["packets"], more)
    sum["drops"] = plus(sum["drops"], lost)
    sum["ever"] = plus(plus(sum["ever"], VALUE[instance, 2, thread[i], "capture.kernel_drops"]), VALUE[instance, 2, thread[i], PORT_LOSSES["all"]])
    sum["bytes"] += counted(instance, thread[i], "decoder.bytes")
    sum["syn"] += counted(instance, thread[i], "tcp.syn")
    sum["synack"] += counted(instance, thread[i], "tcp.synack")
  }
  sum["packets"] = plus(sum["packets"], port_lost["all"])
  sum["drops"] = plus(sum["drops"], port_lost["all"])
  if (stuck != "") emit("CAPTURE", capture, "share_stuck", stuck)
  if (names != "") {
    emit("CAPTURE", capture, "share_names", names)
    emit("CAPTURE", capture, "share_packets", packets)
    emit("CAPTURE", capture, "share_drops", drops)
    emit_number("CAPTURE", capture, "share_dropped_ever", sum["ever"])
    emit_number("CAPTURE", capture, "share_syn", whole(sum["syn"]))
    emit_number("CAPTURE", capture, "share_synack", whole(sum["synack"]))
  }
  if (names == "" || CAPTURES[instance] <= 1) {
    sum["packets"] = CAPTURED[instance]
    sum["drops"] = DROPPED[instance]
    sum["bytes"] = counted(instance, "Total", "decoder.bytes")
    for (kind in PORT_LOSSES) port_lost[kind] = plus(counted(instance, "Total", PORT_LOSSES[kind]), 0)
  }
  # An absent counter is zero only if the others explain all of the loss.
  if (VALUE[instance, 2, "Total", "capture.packets"] != "" &&
      (VALUE[instance, 2, "Total", PORT_LOSSES["refused"]] != "" || port_lost["missed"] + port_lost["unbuffered"] >= port_lost["all"] + 0))
    for (kind in PORT_LOSSES) if (kind != "all") emit_number("CAPTURE", capture, "traffic_" kind, port_lost[kind])
  if (DROPPED[instance] == "") sum["drops"] = ""
  if (sum["packets"] == "" || sum["drops"] == "")
    emit("CAPTURE", capture, "gap_traffic", "the statistics lack capture.kernel_" (sum["packets"] == "" ? "packets" : "drops"))
  emit_number("CAPTURE", capture, "traffic_packets", sum["packets"])
  emit_number("CAPTURE", capture, "traffic_drops", sum["drops"])
  if (names == "" && CAPTURES[instance] > 1) emit("CAPTURE", capture, "traffic_shared", "yes")
  else if (PORT_PPS[port] + 0 == 0)
    emit_rates(capture, rate(sum["packets"] + 0, SPAN[instance]), rate(sum["bytes"] * 8, SPAN[instance]))
}

# An idle worker still polls its socket, and publishes that every 3 s; two such periods leave no doubt.
function is_stuck(instance, thread,    polls) {
  if (!METHODS_READ++) while (next_row("methods")) if (CELL[9] != "-") POLLS[CELL[9]]
  for (polls in POLLS)
    if (SPAN[instance] >= 6 && VALUE[instance, 1, thread, polls] + 0 && counted(instance, thread, polls) == "0") return 1
  return 0
}

function emit_rates(capture, packets, bits) {
  emit_number("CAPTURE", capture, "traffic_pps", packets)
  emit_number("CAPTURE", capture, "traffic_bps", bits)
}
