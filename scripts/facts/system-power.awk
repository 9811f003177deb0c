# Frequency and idle states. Part of system.awk.

function is_name(text) { return text ~ /^[A-Za-z0-9_-]+$/ }
function is_count(text) { return text ~ /^[0-9]+$/ && length(text) < 11 }

function read_power(list,    parts, count, ends, last, i, cpu, key, request, states, most, short) {
  gsub(/,/, " ", list)
  count = split(list, parts, " ")
  for (i = 1; i <= count; i++) {
    last = split(parts[i], ends, "-")
    for (cpu = ends[1] + 0; cpu <= ends[last] + 0 && cpu < 8192; cpu++) {
      if (cpu_done[cpu]++) break
      read_governor(cpu)
      if ((states[cpu] = read_idle_states(cpu)) > most) most = states[cpu]
      # A state that has a name and no latency is one more than could be read.
      if (states[cpu] == most && exists(CPU "cpu" cpu "/cpuidle/state" most + 0 "/name")) most++
    }
  }
  for (cpu in states) if (states[cpu] < most) short = short " " cpu
  if (short != "") emit_machine("idle_cut_off", trim(short))
  for (key in governed) emit("GOVERNOR_CPUS", "-", key, trim(governed[key]))
  for (key in sleepers) emit("IDLE_CPUS", "-", key, trim(sleepers[key]))

  # A bare dump may have been pruned, so only the collector's mark means that there is no driver.
  if (frequency_driver == "" && exists("commands/cpufreq.absent")) frequency_driver = "none"
  if (is_name(frequency_driver)) emit_machine("frequency_driver", frequency_driver)
  if (!read_turbo("intel_pstate/no_turbo", "0")) read_turbo("cpufreq/boost", "1")
  if (is_name(key = first_line(CPU "cpuidle/current_driver"))) emit_machine("idle_driver", key)
  if (is_count(request = first_line("commands/cpu_dma_latency"))) emit_number("MACHINE", "-", "idle_request", request)
  else if (exists("commands/cpu_dma_latency.error")) emit_machine("idle_request", "unread")
}

function read_governor(cpu,    folder, governor) {
  folder = CPU "cpu" cpu "/cpufreq/"
  if (is_name(governor = first_line(folder "scaling_governor"))) governed[governor] = governed[governor] " " cpu
  if (frequency_driver == "") frequency_driver = first_line(folder "scaling_driver")
}

function read_turbo(file, on,    value) {
  if ((value = first_line(CPU file)) !~ /^[01]$/) return 0
  emit_machine("turbo", value == on ? "on" : "off")
  emit_machine("turbo_file", "/" CPU file)
  emit_machine("turbo_value", on)
  return 1
}

# Gives the number of states. In pm_qos_resume_latency_us, 0 means no limit and "n/a" allows no delay at all.
function read_idle_states(cpu,    state, folder, latency, limit, key) {
  for (state = 0; state < 16; state++) {
    folder = CPU "cpu" cpu "/cpuidle/state" state "/"
    if (!is_count(latency = first_line(folder "latency"))) break
    if (!state) limit = first_line(CPU "cpu" cpu "/power/pm_qos_resume_latency_us")
    latency += 0
    if (!((state, latency) in state_name)) {
      key = first_line(folder "name")
      state_name[state, latency] = is_name(key) ? key : "state" state
    }
    if (latency && (limit == "n/a" || limit + 0 > 0 && latency > limit + 0)) continue
    if (latency && first_line(folder "disable") == "1") continue
    key = state " " whole(latency) " " state_name[state, latency]
    sleepers[key] = sleepers[key] " " cpu
  }
  return state
}
