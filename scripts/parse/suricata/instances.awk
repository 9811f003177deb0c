# Names the instances and their captures, and prints their facts.

# What the collector says of the Suricatas that it did not audit: "WHY PID".
function note_others(    field, pids, note, namespace) {
  while (next_line("commands/suricata/others"))
    if (split(LINE, field, " ") == 2 && is_count(field[2])) append(pids, field[1], field[2])
  namespace = first_line("commands/suricata/namespace")
  if (namespace ~ /^(ip netns exec [A-Za-z0-9_][A-Za-z0-9_.-]*|nsenter --net=\/proc\/[0-9]+\/ns\/net)$/) {
    emit("MACHINE", "-", "enter_namespace", namespace)
    note = "This audit covers the network namespace of process " PID[1] " (" namespace ")."
  }
  if ("elsewhere" in pids) {
    emit("MACHINE", "-", "suricatas_elsewhere", pids["elsewhere"])
    if (!INSTANCES) emit("MACHINE", "-", "gap_suricatas", "no Suricata is running in this network namespace; " \
      "run the audit as root in Suricata's network namespace")
    gsub(/ /, ", ", pids["elsewhere"])
    note = joined(note, "Suricata runs in another network namespace, not audited here (process " \
      pids["elsewhere"] "); run the audit there, as root, with 'nsenter --net --target PID'.")
  }
  if ("powerless" in pids) {
    gsub(/ /, ", ", pids["powerless"])
    note = joined(note, "Process " pids["powerless"] " was ignored: it has Suricata's name, but no permission to capture.")
  }
  if (note != "") emit("MACHINE", "-", "suricata_note", note)
}

function name_instance(pid,    name) {
  name = INSTANCES == 1 ? "suricata" : "suricata@" PORT_OF[pid, 1]
  if (name == "suricata@" || name in NAME_TAKEN) name = "suricata@" pid
  NAME_TAKEN[name]
  return NAME[pid] = name
}

function emit_capture(pid, port, name,    keys, i) {
  emit("CAPTURE", name, "suricata", NAME[pid])
  for (i = split(KEPT_KEYS[pid, port], keys, " "); i; i--) emit("CAPTURE", name, keys[i], KEPT[pid, port, keys[i]])
}

function emit_instances(    i, j, pid, names, captures, own, capture, taken, others, judged) {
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
    instance(pid, "measured_keys", process(pid, "measured_keys"))
    instance(pid, "allocator", process(pid, "allocator"))
    if (process(pid, "method") == "" || pid in SEARCHED) judged = 1
    else if (!index(others, process(pid, "method"))) others = others (others == "" ? "" : " and ") process(pid, "method")
  }
  emit("MACHINE", "-", "suricatas", names)
  emit("MACHINE", "-", "captures", captures)
  if (!INSTANCES)
    emit("MACHINE", "-", "gap_suricatas", "no Suricata is running: start it, or name an interface with --interface")
  else if (!judged) emit("MACHINE", "-", "other_capture", others)
}

BEGIN {
  emit_instances()
  note_others()
}
