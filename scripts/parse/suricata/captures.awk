# The ports that an instance reads with AF_PACKET, and the settings in effect on each.

function add_port(pid, port) {
  if (!is_port(port) || port == "default" || (pid, port) in READS) return
  READS[pid, port]
  PORT_OF[pid, ++PORTS[pid]] = port
  READERS[port]++
}

# A thread's name holds its port's, with dots for the middle of a long one.
function label_fits(label, port,    head, tail) {
  if (label == "" || label == port) return 1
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
  return best != "" ? best : label
}

# What runs wins over the file, which may have been edited since.
function find_ports(pid,    asked, live, i, n, name, label, port, ports, count) {
  if (process(pid, "method") != "AF_PACKET") return
  asked = process(pid, "interface") != "" ? process(pid, "interface") : LISTED[pid]
  for (i = 1; i <= SOCKETS; i++) if (OWNER[INODE[i]] == pid) live = joined(live, SOCKET_PORT[INODE[i]])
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

# Fills EFFECT as Suricata reads an entry. Defaults that differ by version stay absent where that is unknown.
function read_entry(pid, port,    type, copy, modern, asked) {
  if ((pid, "default") in ENTRY) EFFECT["entry"] = EFFECT["entry_default"] = ENTRY[pid, "default"]
  if ((pid, port) in ENTRY) EFFECT["entry"] = ENTRY[pid, port]
  EFFECT["entries"] = ENTRIES[pid, port] + 0
  EFFECT["threads_asked"] = entry_value(pid, port, "threads", "auto")
  EFFECT["cluster_id"] = entry_count(pid, port, "cluster-id", "")
  type = entry_value(pid, port, "cluster-type")
  EFFECT["cluster_type"] = type ~ /^cluster_(cpu|qm|round_robin|random|ebpf)$/ ? type : "cluster_flow"
  copy = entry_value(pid, port, "copy-mode")
  if (is_port(entry_value(pid, port, "copy-iface"))) EFFECT["copy_iface"] = entry_value(pid, port, "copy-iface")
  EFFECT["copy_mode"] = copy = copy ~ /^(ips|tap)$/ && "copy_iface" in EFFECT ? copy : "none"
  modern = major(pid) >= 8 && copy == "none"

  asked = entry_value(pid, port, "defrag")
  if (EFFECT["cluster_type"] != "cluster_flow") EFFECT["defrag"] = "no"
  else if (major(pid) && major(pid) < 8 && type !~ /^cluster_(flow|rollover)$/)
    EFFECT["defrag"] = yes_no(type != "" || asked == "" || is_true(asked))
  else if (asked != "" || major(pid)) EFFECT["defrag"] = yes_no(asked != "" ? is_true(asked) : modern)

  asked = entry_value(pid, port, "tpacket-v3")
  if (asked != "") EFFECT["tpacket"] = is_true(asked) && runmode(pid) ~ /^(workers)?$/ ? 3 : 2
  else if (major(pid)) EFFECT["tpacket"] = modern ? 3 : 2

  EFFECT["block_timeout"] = entry_count(pid, port, "block-timeout", 10)
  EFFECT["filtered"] = yes_no(is_filtered(pid) || entry_value(pid, port, "bpf-filter") != "")
  EFFECT["bypass"] = yes_no(entry_switch(pid, port, "bypass"))
  EFFECT["mmap_locked"] = yes_no(entry_switch(pid, port, "mmap-locked"))
  EFFECT["xdp_file"] = entry_value(pid, port, "xdp-filter-file")
  EFFECT["xdp_mode"] = entry_value(pid, port, "xdp-mode", "soft")
  size_ring(pid, port)
}

function size_ring(pid, port,    block, pending, threads, size) {
  block = entry_count(pid, port, EFFECT["tpacket"] == 3 ? "block-size" : "v2-block-size", 0)
  if (!block || block % 4096) block = has_small_blocks(pid) ? 32768 : 131072
  EFFECT["block_size"] = block
  if (EFFECT["threads"] == "") EFFECT["threads"] = entry_count(pid, port, "threads", "")
  size = entry_count(pid, port, "ring-size", 0)
  pending = is_count(setting(pid, "max-pending-packets")) ? setting(pid, "max-pending-packets") + 0 : 1024
  if (!(threads = EFFECT["threads"] + 0)) EFFECT["threads"] = ""
  else if (!size) size = int(pending * 2 / threads)
  else if (size * threads < pending) size = int(pending / threads) + 1
  if (size) EFFECT["ring_size"] = whole(size)
}

function has_small_blocks(pid) { return pid in VERSION && VERSION[pid] ~ /^([1-6]\.|7\.0\.[0-8]($|-))/ }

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
    EFFECT["gap_worker"] = EFFECT["gap_batches"] = "Suricata has started no worker on this port; audit again once it has"
}

function emit_capture(pid, port, name,    key, groups, count, i) {
  split("", EFFECT)
  EFFECT["suricata"] = NAME[pid]
  EFFECT["interface"] = port
  if (BATCHES[pid, port]) {
    EFFECT["batches"] = BATCHES[pid, port]
    EFFECT["threads"] = int(READER_COUNT[pid, port] / BATCHES[pid, port])
  }
  list_workers(pid, port)
  if (pid in KEYS) read_entry(pid, port)
  else {
    if (is_filtered(pid)) EFFECT["filtered"] = "yes"
    count = split("entry entries threads cluster defrag tpacket ring block copy filtered " \
      "bypass xdp mmap", groups, " ")
    for (i = 1; i <= count; i++) EFFECT["gap_" groups[i]] = config_gap(pid)
  }
  read_live_sockets(pid, port)
  for (key in EFFECT) if (EFFECT[key] != "") emit("CAPTURE", name, key, EFFECT[key])
}
