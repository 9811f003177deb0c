# The kernel's counters: softnet, CPU time, swapping, cache misses, and the time that threads ran.

function parse_kernel(    reading, vmstat, i, name) {
  parse_softnet()
  split("netdev_max_backlog netdev_budget netdev_budget_usecs", name, " ")
  for (i in name) emit_number("MACHINE", "-", name[i], first_line("proc/sys/net/core/" name[i]))
  parse_cpu_time()
  for (reading = 1; reading <= 2; reading++) read_pairs(native_file(reading, "proc/vmstat"), reading, vmstat)
  emit_number("MACHINE", "-", "swap_in", grown(vmstat, "pswpin"))
  parse_perf()
  parse_tasks()
}

function parse_softnet(    reading, rows, rows_of, field, columns, cpu, cpus, count, kind, i, row, sum, where, most, more) {
  split("processed dropped squeezed", kind, " ")
  for (reading = 1; reading <= 2; reading++) {
    rows = 0
    while (next_line(native_file(reading, "proc/net/softnet_stat"))) {
      if (LINE !~ /^[0-9a-f ]+$/ || (columns = split(LINE, field, " ")) < 4) continue
      # Offline CPUs have no row, so only the 13th column, where there is one, names the CPU.
      cpu = columns >= 13 && length(field[13]) == 8 ? from_hex(field[13]) : rows
      cpus[++rows] = cpu
      for (i = 1; i <= 3; i++) count[reading, cpu, i] = from_hex(field[i])
    }
    rows_of[reading] = rows
  }
  for (i = 1; i <= 3 && rows; i++) {
    most = 0
    sum = where = ""
    for (row = 1; row <= rows; row++) {
      if (!((1, cpu = cpus[row], i) in count)) continue
      # These have 32 bits and are never reset, so any fall is a wrap.
      sum += more = (count[2, cpu, i] - count[1, cpu, i] + 2 ^ 32) % 2 ^ 32
      if (more) where = append(where, cpu)
      if (more > most) most = more
    }
    # A CPU that only one reading has may be the one that drops.
    if (sum == "" || rows_of[1] != rows) continue
    emit_number("MACHINE", "-", "softnet_" kind[i], whole(sum))
    if (i > 1) emit("MACHINE", "-", "softnet_" kind[i] "_cpus", where)
    if (i == 3) emit_number("MACHINE", "-", "softnet_squeezed_most", whole(most))
  }
}

# The columns are user, nice, system, idle, iowait, irq, softirq and steal.
function parse_cpu_time(    before, old, new, spent, i, total, idle, cpu) {
  while (next_line(native_file(1, "proc/stat")))
    if (LINE ~ /^cpu[0-9]* /) before[substr(LINE, 1, index(LINE, " ") - 1)] = LINE
  while (next_line("proc/stat")) {
    if (LINE !~ /^cpu/ || split(LINE, new, " ") < 9 || split(before[new[1]], old, " ") < 9) continue
    total = 0
    for (i = 2; i <= 9; i++) total += spent[i] = new[i] + 0 > old[i] + 0 ? new[i] - old[i] : 0
    idle = spent[5] + spent[6]
    if ((cpu = substr(new[1], 4)) == "") {
      # A second of work or less is too little to take a share of.
      emit_number("MACHINE", "-", "steal_percent", total - idle > 100 ? percent(spent[9], total - idle) : 0)
      continue
    }
    if (spent[7] + spent[8]) emit_number("CPU_SOFTIRQ", "-", cpu, percent(spent[7] + spent[8], total))
  }
}

# Rows of `perf stat -A -x,` are CPU, count, unit and event. A CPU with two kinds of core has two rows an event.
function parse_perf(    field, state, loads, misses, cpu) {
  while (next_line(counters_file(2, "perf"))) {
    if (split(LINE, field, ",") < 4 || field[1] !~ /^CPU[0-9]+$/) continue
    cpu = substr(field[1], 4)
    if (field[2] ~ /not supported/ && state == "") state = "unsupported"
    if (!is_count(field[2])) continue
    if (field[4] ~ /misses/) misses[cpu] += field[2]
    else loads[cpu] += field[2]
  }
  for (cpu in loads) {
    if (!(cpu in misses)) continue
    state = "counted"
    emit_number("CPU_L3_LOADS", "-", cpu, whole(loads[cpu]))
    emit_number("CPU_L3_MISSES", "-", cpu, whole(misses[cpu]))
  }
  if (state != "") emit("MACHINE", "-", "cache", state)
  else if (first_line(counters_file(2, "perf.error")) ~ /not installed/)
    emit("MACHINE", "-", "gap_cache", "perf is not installed; install it (linux-perf, linux-tools or perf), then audit again")
  else emit("MACHINE", "-", "gap_cache", "perf returned no counts; run the audit on the sensor, as root")
}

# Lines of `grep -H`: PID/task/TID/stat and schedstat. Fills THREAD[READING, TID SUBSEP WHAT] and STATE[READING, TID].
function read_threads(    reading, path, field, tid, text) {
  for (reading = 1; reading <= 2; reading++) {
    while (next_line(counters_file(reading, "threads"))) {
      if (split(substr(LINE, 1, index(LINE, ":") - 1), path, "/") != 4) continue
      tid = path[3]
      text = substr(LINE, index(LINE, ":") + 1)
      if (path[4] == "schedstat") {
        if (split(text, field, " ") == 3) THREAD[reading, tid, "waited"] = field[2]
      } else if (sub(/^.*\) /, "", text) && split(text, field, " ") > 20) {
        STATE[reading, tid] = field[1]
        THREAD[reading, tid, "faults"] = field[10]
        THREAD[reading, tid, "ticks"] = whole(field[12] + field[13])
      }
    }
  }
}

# Lines of TICKS PID TID LAST-CPU NAME, the busiest first.
function parse_tasks(    field, name, tasks) {
  if (!exists(counters_file(2, "tasks")) || WINDOW <= 0) return
  while (next_line(counters_file(2, "tasks"))) {
    if (LINE !~ /^[0-9]+ [0-9]+ [0-9]+ [0-9]+ ./ || split(LINE, field, " ") < 5 || length(field[4]) > 5) continue
    name = LINE
    sub(/^[0-9]+ [0-9]+ [0-9]+ [0-9]+ /, "", name)
    gsub(/[^A-Za-z0-9_.#\/@+-]/, "_", name)
    tasks = append(tasks, field[2] ":" field[3] ":" (field[4] + 0) ":" percent(field[1] + 0, WINDOW * 100) ":" name)
  }
  emit("MACHINE", "-", "busy_tasks", tasks)
}

# A tick in /proc is a hundredth of a second, whatever the kernel's own.
function parse_load(capture, tids,    tid, count, i, ticks, waited, busy, waiting, unseen, faults) {
  if (!(count = split(tids, tid, " ")) || WINDOW <= 0) return
  for (i = 1; i <= count; i++) {
    if ((ticks = grown(THREAD, tid[i] SUBSEP "ticks")) == "") return
    busy = append(busy, percent(ticks + 0, WINDOW * 100))
    if ((waited = grown(THREAD, tid[i] SUBSEP "waited")) == "") unseen = 1
    waiting = append(waiting, percent(waited + 0, WINDOW * 1e9))
    faults += grown(THREAD, tid[i] SUBSEP "faults")
  }
  emit("CAPTURE", capture, "load_busy", busy)
  if (!unseen) emit("CAPTURE", capture, "load_waiting", waiting)
  emit_number("CAPTURE", capture, "load_faults", whole(faults))
}
