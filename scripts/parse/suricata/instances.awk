# Reads each instance, then names instances and captures. Its parts are the other suricata-*.awk.
# Arrays about an instance are keyed by its process id.

# Two dots stand for what Suricata cut from a long name.
function is_port(name) { return is_interface(name) && name !~ /\.\./ }
function is_count(text) { return text ~ /^[0-9]+$/ && length(text) < 10 }
function append(lists, key, word) { lists[key] = joined(lists[key] "", word) }
function file_of(pid, name) { return "commands/suricata/" pid "/" name }

function read_instances(    seen, damaged) {
  while (next_line("commands/suricata/instances")) {
    LINE = trim(LINE)
    if (!is_count(LINE)) damaged = damaged || LINE != ""
    else if (!seen[LINE]++ && INSTANCES < 256) PID[++INSTANCES] = LINE
  }
  return INSTANCES || !damaged
}

# What the collector says of the Suricatas that it did not audit: "WHY PID".
function note_others(    field, pids, note, namespace) {
  while (next_line("commands/suricata/others"))
    if (split(LINE, field, " ") == 2 && is_count(field[2])) append(pids, field[1], field[2])
  namespace = first_line("commands/suricata/namespace")
  if (namespace ~ /^(ip netns exec [A-Za-z0-9_][A-Za-z0-9_.-]*|nsenter --net=\/proc\/[0-9]+\/ns\/net)$/) {
    emit("MACHINE", "-", "enter_namespace", namespace)
    note = "This is the audit of the network namespace of process " PID[1] " (" namespace ")."
  }
  if ("elsewhere" in pids) {
    emit("MACHINE", "-", "suricatas_elsewhere", pids["elsewhere"])
    if (!INSTANCES) emit("MACHINE", "-", "gap_suricatas", "no Suricata is running in this network namespace; " \
      "run the audit as root in the one where it is")
    gsub(/ /, ", ", pids["elsewhere"])
    note = joined(note, "Suricata runs in another network namespace, not audited here (process " \
      pids["elsewhere"] "); run the audit there, as root, with 'nsenter --net --target PID'.")
  }
  if ("powerless" in pids) {
    gsub(/ /, ", ", pids["powerless"])
    note = joined(note, "Left out, as it has Suricata's name but no right to capture: process " pids["powerless"] ".")
  }
  if (note != "") emit("MACHINE", "-", "suricata_note", note)
}

function name_instance(pid,    name) {
  name = INSTANCES == 1 ? "suricata" : "suricata@" PORT_OF[pid, 1]
  if (name == "suricata@" || name in NAME_TAKEN) name = "suricata@" pid
  NAME_TAKEN[name]
  return NAME[pid] = name
}

function emit_instances(    i, j, pid, names, captures, own, capture, taken, others, af_packet) {
  for (i = 1; i <= INSTANCES; i++) {
    names = joined(names, name_instance(pid = PID[i]))
    own = ""
    for (j = 1; j <= PORTS[pid]; j++) {
      capture = PORT_OF[pid, j]
      if (taken[capture]++) capture = capture "@" pid
      own = joined(own, capture)
      emit_capture(pid, PORT_OF[pid, j], capture)
    }
    if (own != "") captures = joined(captures, own)
    emit_process(pid, own)
    emit_config(pid)
    if (process(pid, "method") ~ /^(AF_PACKET)?$/) af_packet = 1
    else if (!index(others, process(pid, "method"))) others = others (others == "" ? "" : " and ") process(pid, "method")
  }
  emit("MACHINE", "-", "suricatas", names)
  emit("MACHINE", "-", "captures", captures)
  if (!INSTANCES)
    emit("MACHINE", "-", "gap_suricatas", "no Suricata is running: start it, or name a port with --interface")
  else if (!af_packet) emit("MACHINE", "-", "other_capture", others)
}

function parse_suricatas(    i) {
  if (!read_instances()) return
  if (!INSTANCES && exists("commands/suricata/hidden")) {
    emit("MACHINE", "-", "gap_suricatas", "/proc hides other users' processes; run the audit with sudo")
    return
  }
  read_sockets()
  for (i = 1; i <= INSTANCES; i++) {
    read_process(PID[i])
    read_config(PID[i])
    read_threads(PID[i])
    find_ports(PID[i])
  }
  claim_sockets()
  emit_instances()
  emit_sniffers()
  note_others()
}

BEGIN { parse_suricatas() }
