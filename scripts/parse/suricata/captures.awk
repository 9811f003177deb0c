# The ports that an instance reads, and what the entries of every capture method share. A method's program calls
# find_captures. Then, for each capture that next_capture gives it, it adds its own facts to EFFECT.

function add_port(pid, port) {
  if (!is_port(port) || port == "default" || (pid, port) in READS) return
  READS[pid, port]
  PORT_OF[pid, ++PORTS[pid]] = port
  READERS[port]++
  FOUND_PID[++FOUND] = pid
  FOUND_PORT[FOUND] = port
}

# A thread's name has its port's, with dots for the middle of a long one. A PCI address loses its domain.
function label_fits(label, port,    head, tail) {
  if (label == "" || label == port || "0000:" label == port) return 1
  if (length(port) <= 10 || !match(label, /\.\.+/)) return 0
  head = substr(label, 1, RSTART - 1)
  tail = substr(label, RSTART + RLENGTH)
  return index(port, head) == 1 && substr(port, length(port) - length(tail) + 1) == tail
}

# Labels can be alike, but batches start in the order of the ports.
function port_of_batch(pid, label, candidates,    ports, count, i, best) {
  count = split(candidates, ports, " ")
  for (i = 1; i <= count; i++) {
    if (ports[i] == "default" || !label_fits(label, ports[i])) continue
    if (best == "" || BATCHES[pid, ports[i]] + 0 < BATCHES[pid, best] + 0) best = ports[i]
  }
  return best != "" ? best : is_pci("0000:" label) ? "0000:" label : label
}

# What runs wins over the file, which may have been edited since.
function find_ports(pid, live,    asked, i, n, name, label, port, ports, count) {
  asked = process(pid, "interface") != "" ? process(pid, "interface") : LISTED[pid]
  for (n = 1; n <= THREADS[pid]; n++) {
    name = THREAD[pid, n]
    if (name !~ (RECEIVERS[pid] ? "^RX#[0-9]" : "^W#[0-9]")) continue
    if (name ~ /#01(-|$)/) {
      label = index(name, "-") ? substr(name, index(name, "-") + 1) : ""
      port = port_of_batch(pid, label, label == "" && live != "" ? live : asked " " live)
      if (label != "" && !is_port(port)) port = port_of_batch(pid, label, ALL_PORTS)
      add_port(pid, port)
      BATCHES[pid, port]++
    }
    append(READERS_OF, pid SUBSEP port, n)
    READER_COUNT[pid, port]++
  }
  count = split(PORTS[pid] ? process(pid, "interface") " " live : asked " " live, ports, " ")
  for (i = 1; i <= count; i++) add_port(pid, ports[i])
}

# The method may first list the ports that it sees open in OPEN_PORTS, by process id, and the machine's in ALL_PORTS.
function find_captures(method,    i) {
  for (i = 1; i <= INSTANCES; i++) {
    if (method_of(PID[i]) != method) continue
    SEARCHED[PID[i]]
    find_ports(PID[i], OPEN_PORTS[PID[i]] "")
  }
}

function entry_value(pid, port, key, built_in,    value) {
  if ((pid, port) in ENTRY) value = setting(pid, ENTRY[pid, port] "." key)
  if (value == "" && (pid, "default") in ENTRY) value = setting(pid, ENTRY[pid, "default"] "." key)
  return value != "" ? value : built_in
}

function entry_count(pid, port, key, built_in,    value) {
  value = entry_value(pid, port, key)
  return is_count(value) ? value + 0 : built_in
}

function entry_switch(pid, port, key) { return is_true(entry_value(pid, port, key)) }

function list_workers(pid, port,    numbers, count, i, n, list) {
  list = READERS_OF[pid, port]
  if (RECEIVERS[pid]) {
    list = ""
    for (n = 1; n <= THREADS[pid]; n++) if (THREAD[pid, n] ~ /^W#/) list = joined(list, n)
  }
  count = split(list, numbers, " ")
  for (i = 1; i <= count; i++) {
    n = numbers[i]
    append(EFFECT, "worker_names", THREAD[pid, n])
    append(EFFECT, "worker_tids", TID[pid, n])
    append(EFFECT, "worker_cpus", CPUS[pid, n])
    append(EFFECT, "worker_nice", NICE[pid, n])
  }
  if (!count && THREADS[pid])
    EFFECT["gap_worker"] = EFFECT["gap_batches"] = "Suricata has not started a worker on this interface yet; run the audit again later"
}

function read_entry(pid, port,    copy) {
  if ((pid, "default") in ENTRY) EFFECT["entry"] = EFFECT["entry_default"] = ENTRY[pid, "default"]
  if ((pid, port) in ENTRY) EFFECT["entry"] = ENTRY[pid, port]
  EFFECT["entries"] = ENTRIES[pid, port] + 0
  EFFECT["threads_asked"] = entry_value(pid, port, "threads", "auto")
  copy = entry_value(pid, port, "copy-mode")
  if (is_port(entry_value(pid, port, "copy-iface"))) EFFECT["copy_iface"] = entry_value(pid, port, "copy-iface")
  EFFECT["copy_mode"] = copy ~ /^(ips|tap)$/ && "copy_iface" in EFFECT ? copy : "none"
  EFFECT["filtered"] = yes_no(is_filtered(pid) || entry_value(pid, port, "bpf-filter") != "")
  if (EFFECT["threads"] == "") EFFECT["threads"] = entry_count(pid, port, "threads", "")
  if (!(EFFECT["threads"] + 0)) EFFECT["threads"] = ""
}

# Says why these groups of facts are absent.
function lack_config(pid, groups,    group, i) {
  for (i = split(groups, group, " "); i; i--) EFFECT["gap_" group[i]] = config_gap(pid)
}

# Keeps EFFECT, and starts it for the next capture: that of AT_PID on AT_PORT. False once none is left.
function next_capture(    key) {
  for (key in EFFECT) {
    if (EFFECT[key] == "") continue
    append(KEPT_KEYS, AT_PID SUBSEP AT_PORT, key)
    KEPT[AT_PID, AT_PORT, key] = EFFECT[key]
  }
  split("", EFFECT)
  if (AT + 0 == FOUND + 0) return 0
  AT_PID = FOUND_PID[++AT]
  AT_PORT = FOUND_PORT[AT]
  start_capture(AT_PID, AT_PORT)
  return 1
}

# A snapshot of an earlier release has only the top of this method's section.
function has_entries(pid,    list) {
  list = ENTRY_LIST[method_of(pid)]
  return pid in KEYS && (pid in LISTED || !((pid, list ~ /[.]/ ? list : list ".0") in SETTING))
}

function start_capture(pid, port) {
  EFFECT["interface"] = port
  EFFECT["method"] = method_of(pid)
  if (BATCHES[pid, port]) {
    EFFECT["batches"] = BATCHES[pid, port]
    EFFECT["threads"] = int(READER_COUNT[pid, port] / BATCHES[pid, port])
  }
  list_workers(pid, port)
  if (has_entries(pid)) return read_entry(pid, port)
  if (is_filtered(pid)) EFFECT["filtered"] = "yes"
  lack_config(pid, "entry entries threads copy filtered")
}
