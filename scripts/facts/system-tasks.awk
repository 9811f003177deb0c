# Other threads, and the daemons that move interrupts. Part of system.awk.

# A line is PID TID KIND LAST-CPU ALLOWED-CPUS NAME. KIND is user, kernel, or bound (a kernel thread that
# cannot be moved).
function read_tasks(    field, name, cpu, daemons, on, rcu, listed, whole_machine, key) {
  while (next_line("commands/tasks")) {
    if (LINE == "end") emit_machine("tasks_whole", "yes")
    if (split(LINE, field, " ") < 6 || (field[1] field[2] field[4]) !~ /^[0-9]+$/) continue
    if (!is_cpu_list(field[5])) continue
    name = LINE
    sub(/^ *[^ ]+ +[^ ]+ +[^ ]+ +[^ ]+ +[^ ]+ +/, "", name)
    gsub(/[^A-Za-z0-9_.#\/@+-]/, "_", name)
    cpu = field[4] + 0
    if (field[3] != "user") whole_machine = 1
    if (field[3] == "bound" || has_word(field[1], ENVIRON["SURICATA_PIDS"])) continue
    if (field[3] == "kernel" && name ~ /^rcu/) {
      rcu[field[5]] = rcu[field[5]] " " field[1] ":" cpu
      continue
    }
    # Threads that serve an interrupt belong wherever it is.
    if (field[3] == "kernel" && name ~ /^(irq|napi)\//) continue
    if (name ~ /^(irqbalance|tuned|NetworkManager|systemd-network|ModemManager|tlp)$/ && !listed[name]++)
      daemons = daemons " " (name == "systemd-network" ? "systemd-networkd" : name)
    # A sleeper still shows the CPU that it has since been moved from.
    if (list_holds(field[5], cpu) && !listed[cpu, field[1]]++) on[cpu] = on[cpu] " " name ":" field[1]
  }
  if (name == "") return
  emit_machine("daemons", trim(daemons))
  # The kernel's threads show only in the machine's own process list.
  if (whole_machine) emit_machine("tasks", "yes")
  else emit_machine("gap_tasks", "only some of the machine's processes were visible; run the audit as root, outside any container")
  for (key in on) emit("TASKS_ON", "-", key, trim(on[key]))
  for (key in rcu) emit("RCU_THREADS", "-", key, trim(rcu[key]))
}

function list_holds(list, cpu,    parts, ends, i, last) {
  for (i = split(list, parts, ","); i; i--) {
    last = split(parts[i], ends, "-")
    if (cpu >= ends[1] + 0 && cpu <= ends[last] + 0) return 1
  }
  return 0
}

function read_irqbalance(when,    path, options) {
  if (!exists(path = "commands/irqbalance." when)) return
  while (next_line(path))
    if (LINE ~ /^[A-Za-z0-9_=,.:@-]+$/) options = options " " LINE
  emit_machine("irqbalance_" when, trim(options))
}

function read_tuned() {
  while (next_line("commands/tuned"))
    if (LINE ~ /^(profile=.+|moves_irqs=(yes|no)|isolated_cores=[0-9,-]+)$/ && split_line("=")) emit_machine("tuned_" LABEL, GIVEN)
}
