# AF_PACKET's captures: what their sockets show, else their entry, `default` or the built-in value.
# Sockets are keyed by inode: /proc/net/packet lists them, and `ss` adds their rings and fanout.

BEGIN {
  read_sockets()
  for (i = 1; i <= SOCKETS; i++) append(OPEN_PORTS, OWNER[INODE[i]] "", SOCKET_PORT[INODE[i]])
  find_captures("af-packet")
  claim_sockets()
  while (next_capture()) {
    if (AT_PID in KEYS) read_fanout_and_ring(AT_PID, AT_PORT)
    else lack_config(AT_PID, "cluster defrag tpacket ring block bypass xdp mmap")
    read_live_sockets(AT_PID, AT_PORT)
    read_xdp(AT_PID, AT_PORT)
  }
  emit_sniffers()
}

# Fills EFFECT as Suricata reads an entry. Defaults that differ by version stay absent where that is unknown.
function read_fanout_and_ring(pid, port,    type, modern, asked) {
  EFFECT["cluster_id"] = entry_count(pid, port, "cluster-id", "")
  type = entry_value(pid, port, "cluster-type")
  EFFECT["cluster_type"] = type ~ /^cluster_(cpu|qm|round_robin|random|ebpf)$/ ? type : "cluster_flow"
  modern = major(pid) >= 8 && EFFECT["copy_mode"] == "none"

  asked = entry_value(pid, port, "defrag")
  if (EFFECT["cluster_type"] != "cluster_flow") EFFECT["defrag"] = "no"
  else if (major(pid) && major(pid) < 8 && type !~ /^cluster_(flow|rollover)$/)
    EFFECT["defrag"] = yes_no(type != "" || asked == "" || is_true(asked))
  else if (asked != "" || major(pid)) EFFECT["defrag"] = yes_no(asked != "" ? is_true(asked) : modern)

  asked = entry_value(pid, port, "tpacket-v3")
  if (asked != "") EFFECT["tpacket"] = is_true(asked) && runmode(pid) ~ /^(workers)?$/ ? 3 : 2
  else if (major(pid)) EFFECT["tpacket"] = modern ? 3 : 2

  EFFECT["block_timeout"] = entry_count(pid, port, "block-timeout", 10)
  EFFECT["bypass"] = yes_no(entry_switch(pid, port, "bypass"))
  EFFECT["mmap_locked"] = yes_no(entry_switch(pid, port, "mmap-locked"))
  EFFECT["xdp_file"] = entry_value(pid, port, "xdp-filter-file")
  EFFECT["xdp_mode"] = entry_value(pid, port, "xdp-mode", "soft")
  if (is_unstarted(pid)) predict_threads(pid, port, process(pid, "unstarted_cpus") + 0)
  size_ring(pid, port)
}

# collect/methods/af-packet/xdp.sh describes the lines. A flow takes an entry for each direction.
function read_xdp(pid, port,    field) {
  while (next_line(file_of(pid, "xdp"))) {
    split(LINE, field, " ")
    if (LINE ~ /^packaged (yes|no|outdated)$/) EFFECT["packaged_filter"] = field[2]
    else if (LINE ~ /^lacks (bpf|sys_resource)$/) append(EFFECT, "ebpf_lacks", field[2])
    else if (LINE ~ /^programs( none|( [0-9]+)+)$/) EFFECT["xdp_programs"] = substr(LINE, 10)
    else if (field[1] == "entries" && is_count(field[2])) EFFECT["bypass_room"] = int(field[2] / 2)
    else if (LINE ~ /^port [^ ]+ [0-9]+ [0-9]+ [0-9]+$/ && field[2] == port && length(field[3] field[4] field[5]) < 36) {
      EFFECT["bypass_held"] = field[3]
      EFFECT["bypass_handed"] = field[4]
      EFFECT["bypass_refused"] = field[5]
    }
  }
}

# A repeated entry starts another batch of workers.
function predict_threads(pid, port, cpus,    asked) {
  EFFECT["batches"] = EFFECT["entries"]
  asked = EFFECT["threads"] + 0
  if (runmode(pid) == "single" || !asked && EFFECT["cluster_type"] !~ /^cluster_(flow|qm)$/) EFFECT["threads"] = 1
  else if (!asked) {
    EFFECT["threads"] = cpus
    EFFECT["threads_note"] = port " has no thread count, so suritune assumes one thread for each of this machine's " cpus " CPUs."
  } else if (asked > cpus) EFFECT["threads_note"] = port " is counted with its " asked " configured threads; " \
    "on this machine's " cpus " CPUs, Suricata may start fewer."
}

function size_ring(pid, port,    block, pending, threads, size) {
  block = entry_count(pid, port, EFFECT["tpacket"] == 3 ? "block-size" : "v2-block-size", 0)
  if (!block || block % 4096) block = pid in VERSION && VERSION[pid] ~ /^([1-6]\.|7\.0\.[0-8]($|-))/ ? 32768 : 131072
  EFFECT["block_size"] = block
  size = entry_count(pid, port, "ring-size", 0)
  pending = is_count(setting(pid, "max-pending-packets")) ? setting(pid, "max-pending-packets") + 0 : 1024
  threads = EFFECT["threads"] + 0
  if (threads && !size) size = int(pending * 2 / threads)
  else if (threads && size * threads < pending) size = int(pending / threads) + 1
  if (size) EFFECT["ring_size"] = whole(size)
}

function read_sockets(    field, port, inode, listed) {
  while (next_line("commands/packet-sockets/interfaces")) {
    if (split(LINE, field, " ") != 2 || !is_port(field[2])) continue
    port[field[1]] = field[2]
    ALL_PORTS = joined(ALL_PORTS, field[2])
  }
  while (next_line("proc/net/packet")) {
    if (LINE ~ /^sk .*Inode/) SOCKETS_SEEN = 1
    if (split(LINE, field, " ") != 9 || field[9] !~ /^[0-9]+$/ || !is_count(field[5])) continue
    listed[field[9]]
    # A socket bound to no protocol only sends.
    if (field[4] !~ /^[0-9a-f]+$/ || field[4] == "0000") continue
    INODE[++SOCKETS] = inode = field[9]
    PROTOCOL[inode] = field[4] ""
    IFINDEX[inode] = field[5]
    SOCKET_PORT[inode] = port[field[5]] ""
  }
  while (next_line("commands/packet-sockets/owners")) {
    OWNERS_SEEN = 1
    if (split(LINE, field, " ") < 3 || !is_count(field[2])) continue
    OWNER[field[1]] = field[2]
    # The collector looks only for the owners of listed sockets, so the list has been cut off since.
    if (!(field[1] in listed)) SOCKETS_SEEN = 0
    sub(/^[^ ]+ [^ ]+ /, "", LINE)
    gsub(/[^A-Za-z0-9_.+-]/, "_", LINE)
    PROGRAM[field[1]] = LINE
  }
  read_rings()
  read_details()
}

function read_rings(    i, field) {
  for (i = 1; i <= INSTANCES; i++) {
    while (next_line(file_of(PID[i], "rings"))) {
      if (split(LINE, field, " ") != 2 || field[2] !~ /^[0-9]+$/ || length(field[2]) > 12) continue
      OWNER[field[1]] = PID[i]
      MAPPED[field[1]] = field[2]
    }
  }
}

function detail(name) {
  return match(LINE, "[ \t(,]" name ":[0-9a-z]+[ ,)]") ? substr(LINE, RSTART + length(name) + 2, RLENGTH - length(name) - 3) : ""
}

function read_details(    inode, names, count, i) {
  count = split("ver blk_size blk_nr frm_size frm_nr tmo id type", names, " ")
  while (next_line("commands/packet-sockets/ss")) {
    if (LINE ~ /^p_/) inode = detail("ino")
    else if (LINE !~ /ring_tx/)
      for (i = 1; i <= count; i++)
        if (is_count(detail(names[i])) || names[i] == "type" && detail("type") != "")
          DETAIL[inode, names[i]] = detail(names[i])
  }
}

# Without root no owner shows. A port's nameless sockets are Suricata's where they are as many as its
# threads, or else where as many are in its fanout group: another program may hold that group's id.
function claim_sockets(    i, k, pid, port, inode, nameless, group) {
  for (i = 1; i <= SOCKETS; i++) if (is_nameless(INODE[i])) nameless[SOCKET_PORT[INODE[i]]]++
  for (i = AT + 1; i <= FOUND; i++) {
    pid = FOUND_PID[i]
    if (OWNERS_SEEN || !nameless[port = FOUND_PORT[i]]) continue
    group = entry_count(pid, port, "cluster-id", "none")
    UNSURE[pid, port]
    if (in_group(port, group) != READER_COUNT[pid, port]) group = "none"
    for (k = 1; k <= SOCKETS; k++) {
      if (SOCKET_PORT[inode = INODE[k]] != port || !is_nameless(inode)) continue
      if (DETAIL[inode, "id"] != group "" && (READERS[port] > 1 || nameless[port] != READER_COUNT[pid, port])) continue
      OWNER[inode] = pid
      delete UNSURE[pid, port]
    }
  }
}

function in_group(port, group,    i, count) {
  for (i = 1; i <= SOCKETS; i++)
    count += SOCKET_PORT[INODE[i]] == port && is_nameless(INODE[i]) && DETAIL[INODE[i], "id"] == group ""
  return count
}

function is_nameless(inode) { return OWNER[inode] == "" && PROTOCOL[inode] == "0003" }

function read_live_sockets(pid, port,    i, inode, first, sockets, groups, seen, type) {
  if (!SOCKETS_SEEN || (pid, port) in UNSURE) {
    if (SOCKETS_SEEN)
      EFFECT["gap_sockets"] = EFFECT["gap_socket"] = EFFECT["gap_live"] = "only root can see which process owns each socket; run the audit with sudo"
    return
  }
  for (i = 1; i <= SOCKETS; i++) {
    if (OWNER[inode = INODE[i]] != pid || SOCKET_PORT[inode] != port) continue
    if (!sockets++) first = inode
    if (DETAIL[inode, "id"] == "" || !seen[DETAIL[inode, "id"]]++) groups++
  }
  EFFECT["sockets"] = sockets + 0
  EFFECT["live_mapped"] = MAPPED[first]
  if (DETAIL[first, "ver"] == "") {
    EFFECT["gap_socket"] = EFFECT["gap_live"] = !sockets ? "Suricata has no socket on this interface" : \
      "the kernel shows AF_PACKET rings and fanout groups only with a module that the audit does not load; run 'sudo modprobe af_packet_diag'"
    return
  }
  EFFECT["socket_groups"] = groups
  EFFECT["tpacket"] = DETAIL[first, "ver"] + 1
  if ((type = DETAIL[first, "type"]) != "") {
    EFFECT["cluster_id"] = DETAIL[first, "id"]
    if (type ~ /^(cpu|qm|random)$/) EFFECT["cluster_type"] = "cluster_" type
    else EFFECT["cluster_type"] = type == "hash" ? "cluster_flow" : type == "lb" ? "cluster_round_robin" : "cluster_ebpf"
  }
  if (DETAIL[first, "blk_nr"] > 0 && DETAIL[first, "frm_nr"] > 0) read_live_ring(first)
}

function read_live_ring(inode,    frames, least) {
  EFFECT["block_size"] = EFFECT["live_block_size"] = DETAIL[inode, "blk_size"]
  EFFECT["live_blocks"] = DETAIL[inode, "blk_nr"]
  EFFECT["live_frame_size"] = DETAIL[inode, "frm_size"]
  frames = DETAIL[inode, "frm_nr"]
  EFFECT["live_mapped"] = whole(DETAIL[inode, "blk_size"] * DETAIL[inode, "blk_nr"])
  if (DETAIL[inode, "tmo"] > 0) EFFECT["block_timeout"] = DETAIL[inode, "tmo"]
  # Suricata adds up to one block to what was asked; a size outside that is not the one it started with.
  least = frames - int(frames / DETAIL[inode, "blk_nr"])
  if (EFFECT["ring_size"] == "" || EFFECT["ring_size"] + 0 < least || EFFECT["ring_size"] + 0 >= frames + 0)
    EFFECT["ring_size"] = whole(least > 0 ? least : frames - 1)
}

function emit_sniffers(    i, inode, ours, known, list, protocol, ids, seen) {
  if (!SOCKETS_SEEN) return
  for (i in UNSURE) return emit("MACHINE", "-", "gap_sniffers", "only root can see which process owns each socket; run the audit with sudo")
  for (i = 1; i <= INSTANCES; i++) ours[PID[i]]
  known["0003"] = "all"
  known["0800"] = "ip"
  known["0806"] = "arp"
  known["86dd"] = "ipv6"
  known["88cc"] = "lldp"
  for (i = 1; i <= SOCKETS; i++) {
    if (OWNER[inode = INODE[i]] in ours) continue
    protocol = PROTOCOL[inode] in known ? known[PROTOCOL[inode]] : "0x" PROTOCOL[inode]
    append(list, IFINDEX[inode], (inode in PROGRAM ? PROGRAM[inode] ":" OWNER[inode] : "?:?") ":" protocol)
    if (DETAIL[inode, "id"] != "" && !seen[DETAIL[inode, "id"]]++) ids = joined(ids, DETAIL[inode, "id"])
  }
  for (i in list) emit("PACKET_SOCKETS", "-", i, list[i])
  emit("MACHINE", "-", "sniffers", "yes")
  emit("MACHINE", "-", "foreign_fanout_ids", ids)
}
