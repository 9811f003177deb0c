# The boot line and the CPUs that it isolates. Runs system-tasks.awk and system-power.awk too.

# The kernel treats - and _ in a name alike, and hands what follows "--" to init.
function read_cmdline(    words, count, i, at, name) {
  while (next_line("proc/cmdline")) {
    if (!cmdline_seen++) emit_machine("cmdline", "yes")
    gsub(/"/, "", LINE)
    gsub(/\302\240/, " ", LINE)
    count = split(LINE, words, " ")
    for (i = 1; i <= count && words[i] != "--"; i++) {
      at = index(words[i] "=", "=")
      name = substr(words[i], 1, at - 1)
      gsub(/-/, "_", name)
      if (name !~ /^[A-Za-z][A-Za-z0-9_.]*$/) continue
      option[name] = substr(words[i], at + 1)
      emit("CMDLINE", "-", name, option[name])
    }
  }
}

# The CPUs for which isolcpus has this flag. Naming any flag drops the default, which is `domain`.
function isolcpus_with(flag,    list, flags) {
  list = option["isolcpus"]
  if (match(list, /^([a-z_]+,)+/)) {
    flags = "," substr(list, 1, RLENGTH)
    list = substr(list, RLENGTH + 1)
  } else flags = ",domain,"
  return index(flags, "," flag ",") ? list : ""
}

# What sysfs says, else what the boot line asked for; "?" where neither can be read.
function cpus_in_effect(name, file, asked,    list) {
  if (exists(CPU file)) list = first_line(CPU file)
  else {
    list = cmdline_seen ? asked : "?"
    if (asked != "") emit_machine(name "_unconfirmed", "yes")
  }
  if (list == "(null)") list = ""
  return list == "" || is_cpu_list(list) ? list : "?"
}

function read_isolation(    isolated, partitions, words, named) {
  named = option["isolcpus"]
  sub(/^([a-z_]+,)+/, "", named)
  if (is_cpu_list(named)) emit_machine("boot_isolcpus", named)
  isolated = cpus_in_effect("isolated", "isolated", isolcpus_with("domain"))
  if (isolated == "?") return
  while (next_line("commands/cpuset-partitions")) {
    if (split(LINE, words, " ") != 2 || !is_cpu_list(words[2])) continue
    partitions = partitions " " words[2]
    if (words[1] == "isolated") isolated = isolated " " words[2]
  }
  emit_machine("isolated_cpus", trim(isolated))
  emit_machine("partition_cpus", trim(partitions))
}

function read_tickless(    built, config_seen, possible, tickless) {
  while (next_line("commands/kernel-config"))
    if (LINE ~ /^CONFIG_[A-Z_]+=y$/) built[LINE] = config_seen = 1
  # The file nohz_full exists only in a kernel that has the feature, which brings RCU's offload with it.
  if (exists(CPU "nohz_full") || "CONFIG_NO_HZ_FULL=y" in built) possible = "yes"
  else if (config_seen || exists(CPU "isolated")) possible = "no"
  if (possible != "") emit_machine("tickless_possible", possible)
  if (possible == "yes" || "CONFIG_RCU_NOCB_CPU=y" in built) emit_machine("offload_possible", "yes")
  else if (config_seen) emit_machine("offload_possible", "no")

  tickless = option["nohz_full"] != "" ? option["nohz_full"] : isolcpus_with("nohz")
  tickless = possible == "no" ? "" : cpus_in_effect("tickless", "nohz_full", tickless)
  if (tickless != "?") emit_machine("tickless_cpus", tickless)
}

BEGIN {
  CPU = "sys/devices/system/cpu/"
  read_cmdline()
  read_isolation()
  read_tickless()
  if (is_cpu_list(online = first_line(CPU "online"))) emit_machine("online_cpus", online)
  if ((mask = first_line("sys/devices/virtual/workqueue/cpumask")) != "") emit_machine("workqueue_cpus", mask)
  while (next_line("commands/fixed-irqs"))
    if (sub(/^.*\/irq\//, "", LINE) && LINE ~ /^[0-9]+$/) emit("IRQ_READ_ONLY", "-", LINE, "yes")
  read_tasks()
  read_irqbalance("running")
  read_irqbalance("boot")
  if (exists("commands/irqbalance.disabled")) emit_machine("irqbalance_disabled", "yes")
  read_tuned()
  read_power(ENVIRON["KNOWN_CPUS"] != "" ? ENVIRON["KNOWN_CPUS"] : online)
}
