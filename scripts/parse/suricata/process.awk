# Reads each instance: its arguments, configuration, build, threads and limits. Arrays are keyed by its process id.

BEGIN {
  if (!read_instances()) exit
  if (!INSTANCES && exists("commands/suricata/hidden")) {
    emit("MACHINE", "-", "gap_suricatas", "/proc hides other users' processes; run the audit with sudo")
    exit
  }
  while (next_row("methods")) {
    METHOD_CALLED[CELL[2]] = CELL[1]
    ENTRY_LIST[CELL[1]] = 11 in CELL && CELL[11] != "-" ? CELL[11] : CELL[1]
  }
  for (i = 1; i <= INSTANCES; i++) {
    read_process(PID[i])
    read_config(PID[i])
    read_threads(PID[i])
  }
}

# Two dots stand for what Suricata cut from a long name.
function is_port(name) { return is_interface(name) && name !~ /\.\./ }
function is_count(text) { return text ~ /^[0-9]+$/ && length(text) < 10 }
function append(lists, key, word) { lists[key] = joined(lists[key] "", word) }
function file_of(pid, name) { return "commands/suricata/" pid "/" name }
function instance(pid, key, value) { if (value != "") emit("SURICATA", NAME[pid], key, value) }
function process(pid, key) { return (pid, key) in PROCESS ? PROCESS[pid, key] : "" }
function instance_number(pid, key, value) { emit_number("SURICATA", NAME[pid], key, value) }
function method_of(pid) { return METHOD_CALLED[process(pid, "method")] }

function read_instances(    seen, damaged) {
  while (next_line("commands/suricata/instances")) {
    LINE = trim(LINE)
    if (!is_count(LINE)) damaged = damaged || LINE != ""
    else if (!seen[LINE]++ && INSTANCES < 256) PID[++INSTANCES] = LINE
  }
  return INSTANCES || !damaged
}

function read_process(pid,    at, key, value, field) {
  while (next_line(file_of(pid, "process"))) {
    if (!(at = index(LINE, "="))) continue
    key = substr(LINE, 1, at - 1)
    value = substr(LINE, at + 1)
    if (key ~ /^(newer|included)$/ && (pid, key) in PROCESS) value = PROCESS[pid, key] ", " value
    if (key ~ /^(override|hidden_edit)$/ && value !~ /^[A-Za-z0-9_.-]+$/) continue
    if (key ~ /^(interface|override|hidden_edit)$/) value = joined(process(pid, key), value)
    PROCESS[pid, key] = value
  }
  while (next_line(file_of(pid, "build-info"))) {
    read_version(pid)
    if (LINE !~ /^  [A-Za-z].*:  *(yes|no)/) continue
    split(tolower(LINE), field, " ")
    sub(/:$/, "", field[1])
    if (field[1] == "hyperscan") BUILD_SEEN[pid]
    if (LINE ~ /: *yes/ && LINE !~ /Profiling rules/ && field[1] ~ /^[a-z0-9_]+$/ && !FEATURE[pid, field[1]]++)
      append(BUILD, pid, field[1])
  }
  while (next_line(file_of(pid, "log"))) {
    read_version(pid)
    if (LINE !~ /^[0-9]+ rules successfully loaded, [0-9]+ rules failed/) continue
    split(LINE, field, " ")
    PROCESS[pid, "rules_loaded"] = field[1]
    PROCESS[pid, "rules_failed"] = field[5]
    PROCESS[pid, "rules_skipped"] = field[8] ""
  }
}

function read_version(pid) {
  if (!(pid in VERSION) && match(LINE, /Suricata version [0-9][0-9]?\.[0-9]+\.[0-9]+[-a-z0-9]* /))
    VERSION[pid] = substr(LINE, RSTART + 17, RLENGTH - 18)
}

function major(pid) { return pid in VERSION ? int(substr(VERSION[pid], 1, index(VERSION[pid], ".") - 1)) : 0 }

# The collector ends the dump with "(end)": in one that is cut off, absent keys would pass for defaults.
function read_config(pid,    at, key, value, keys) {
  while (next_line(file_of(pid, "dump-config"))) {
    if (LINE == "(end)" && keys) KEYS[pid] = keys
    if (!(at = index(LINE " ", " = "))) continue
    key = substr(LINE, 1, at - 1)
    if (key !~ /^[A-Za-z0-9_][A-Za-z0-9_.-]*$/) continue
    if (!((pid, key) in SETTING)) KEY[pid, ++keys] = key
    SETTING[pid, key] = value = trim(substr(LINE, at + 3))
    if (key !~ ("^" ENTRY_LIST[method_of(pid)] "[.][0-9]+[.]interface$") || !is_port(value)) continue
    append(LISTED, pid, value)
    if (!ENTRIES[pid, value]++) ENTRY[pid, value] = substr(key, 1, length(key) - 10)
  }
}

function setting(pid, key) { return (pid, key) in SETTING && SETTING[pid, key] != "(null)" ? SETTING[pid, key] : "" }

function config_gap(pid,    why) {
  why = first_line(file_of(pid, "dump-config.error"))
  return why != "" ? why : "the snapshot lacks all or part of Suricata's configuration; run the audit on the sensor, as root"
}

function emit_config(pid,    i, keys) {
  if (!(pid in KEYS)) return instance(pid, "gap_config", config_gap(pid))
  instance(pid, "config", "yes")
  for (i = 1; i <= KEYS[pid]; i++) keys = joined(keys, KEY[pid, i])
  instance(pid, "config_keys", keys)
  for (i = 1; i <= KEYS[pid]; i++) emit("CONFIG", NAME[pid], KEY[pid, i], SETTING[pid, KEY[pid, i]])
}

# Lines are "TID NICE CPUS NAME", in order of creation. The main thread is no management thread: no setting pins it.
function read_threads(pid,    field, n) {
  while (next_line(file_of(pid, "threads"))) {
    if (split(LINE, field, " ") != 4 || !is_count(field[1]) || field[2] !~ /^-?[0-9][0-9]?$/) continue
    if (!is_cpu_list(field[3]) || field[4] !~ /^[A-Za-z][A-Za-z0-9#_.:+-]*$/) continue
    THREADS[pid] = ++n
    TID[pid, n] = field[1]
    NICE[pid, n] = field[2]
    CPUS[pid, n] = field[3]
    THREAD[pid, n] = field[4]
    if (field[4] ~ /^W(#[0-9]|-|$)/) WORKERS[pid]++
    else if (field[4] ~ /^RX[#-]/) RECEIVERS[pid]++
    else if (field[4] ~ /^(F[MRB]#[0-9]+|CW|CS|US|DL#[0-9]+|HB)$/)
      append(MANAGEMENT, pid, field[4] "=" field[3])
  }
  # Management threads start last, so without them the workers listed may not be all.
  if ((WORKERS[pid] || RECEIVERS[pid]) && !(pid in MANAGEMENT)) THREADS[pid] = WORKERS[pid] = RECEIVERS[pid] = 0
}

# `suritune memory --config` describes one that would run on this many CPUs.
function is_unstarted(pid) { return is_count(process(pid, "unstarted_cpus")) }

# One thread of `single` looks like one of `workers`, so there the request decides.
function runmode(pid,    asked) {
  if (RECEIVERS[pid]) return "autofp"
  asked = process(pid, "runmode") != "" ? process(pid, "runmode") : setting(pid, "runmode")
  if (is_unstarted(pid) || process(pid, "config_whole") != "") return asked ~ /^(autofp|single)$/ ? asked : ""
  if (WORKERS[pid]) return WORKERS[pid] == 1 && asked == "single" ? "single" : "workers"
  return ""
}

function emit_process(pid, captures,    i, words, count) {
  instance_number(pid, "pid", pid)
  emit("SURICATA", NAME[pid], "captures", captures)
  emit("SURICATA", NAME[pid], "overrides", process(pid, "override"))
  count = split("method config_whole config_file generator container replaced detection outdated_file positional_file unrecorded_file", words, " ")
  for (i = 1; i <= count; i++) instance(pid, words[i], process(pid, words[i]))
  count = split("uptime unstarted_cpus rules_loaded rules_failed rules_skipped own_files", words, " ")
  for (i = 1; i <= count; i++) instance_number(pid, words[i], process(pid, words[i]))
  if (process(pid, "rules_loaded") == "") instance(pid, "gap_rules", "the number of rules could not be read from Suricata's log or statistics; " \
    "run the audit with sudo, and set suricata.log to level info or enable the unix socket")
  instance(pid, "edit_in", process(pid, process(pid, "edit_in") != "" ? "edit_in" : "config_file"))
  instance(pid, "hidden_edits", process(pid, "hidden_edit"))
  if (process(pid, "own_files") == "") instance(pid, "gap_own", pid in KEYS ? "the snapshot has no comparison of suricata.yaml with suritune's files; take a new snapshot with sudo" : config_gap(pid))
  count = split("live_memcaps socket gap_live", words, " ")
  for (i = 1; i <= count; i++) instance(pid, words[i], process(pid, words[i]))
  instance(pid, "newer_files", process(pid, "newer"))
  instance(pid, "included_files", process(pid, "included"))
  instance(pid, "runmode_argument", process(pid, "runmode"))
  if (is_filtered(pid) || pid in KEYS) instance(pid, "filtered", yes_no(is_filtered(pid)))
  else instance(pid, "gap_filtered", config_gap(pid))
  if (pid in VERSION) {
    instance(pid, "version", VERSION[pid])
    instance(pid, "major", major(pid))
  }
  if (pid in BUILD_SEEN) emit("SURICATA", NAME[pid], "build", BUILD[pid] "")
  else instance(pid, "gap_build", first_line(file_of(pid, "build-info.error")))
  if (THREADS[pid]) instance(pid, "started", yes_no(WORKERS[pid] || RECEIVERS[pid]))
  if (runmode(pid) != "") {
    instance(pid, "runmode", runmode(pid))
    instance(pid, "threads_workers", is_unstarted(pid) ? process(pid, "unstarted_cpus") : WORKERS[pid] + 0)
    instance(pid, "threads_management", MANAGEMENT[pid] "")
  } else if (THREADS[pid]) {
    instance(pid, "gap_runmode", NOT_STARTED = "Suricata has not started its workers yet; run the audit again later")
    instance(pid, "gap_threads", NOT_STARTED)
  }
  while (next_line(file_of(pid, "rules")))
    if (split(LINE, words, "=") == 2 && LINE ~ /^(written|changed|loaded|in_files)=[0-9]+$/ && length(words[2]) < 13)
      instance_number(pid, (words[1] == "in_files" ? "rules_" : "age_") words[1], words[2])
  emit_limits(pid)
}

function is_filtered(pid) { return process(pid, "filter") == "yes" || setting(pid, "bpf-filter") != "" }

function tighter(limit, value) { return limit == "" || limit == "unlimited" || value + 0 < limit + 0 ? value : limit }

# The cgroup's lines are "FILE VALUE", from the process's own group up to the root: the tightest limit holds.
function emit_limits(pid,    field, memory, quota, cpus, microseconds, period) {
  while (next_line(file_of(pid, "status"))) {
    split(LINE, field, " ")
    if (LINE ~ /^VmRSS:[ \t]+[0-9]+ kB/) instance_number(pid, "resident", whole(field[2] * 1024))
    if (LINE ~ /^HugetlbPages:[ \t]+[0-9]+ kB/) instance_number(pid, "huge_bytes", whole(field[2] * 1024))
    if (field[1] == "CapEff:" && field[2] ~ /^[0-9a-f]+$/ && length(field[2]) == 16)
      instance(pid, "can_lock", yes_no(int(from_hex(substr(field[2], 13, 1)) / 4) % 2))
  }
  while (next_line(file_of(pid, "limits"))) {
    if (split(LINE, field, " ") != 6 || LINE !~ /^Max locked memory/) continue
    if (field[4] == "unlimited") instance(pid, "limit_locked", field[4])
    else instance_number(pid, "limit_locked", field[4])
  }
  while (next_line(file_of(pid, "cgroup"))) {
    if (split(LINE, field, " ") < 2) continue
    if (field[1] ~ /^cpuset/ && cpus == "" && is_cpu_list(field[2])) cpus = field[2]
    if (field[1] ~ /^memory/) {
      if (field[2] ~ /^[0-9]+$/ && length(field[2]) < 18) memory = tighter(memory, field[2])
      else if (memory == "" && field[2] ~ /^(max|[0-9]+)$/) memory = "unlimited"
    }
    if (field[1] ~ /^cpu\.(max|cfs_quota_us)$/) {
      microseconds = field[2]
      if (quota == "" && microseconds ~ /^(max|-1)$/) quota = "unlimited"
    }
    # Not `field[2] = field[3]`: where there is no third field, Debian 12's mawk corrupts its memory on that.
    period = field[1] == "cpu.max" ? field[3] : field[2]
    if (field[1] ~ /^cpu\.(max|cfs_period_us)$/ && is_count(microseconds) && is_count(period) && period > 0)
      quota = tighter(quota, whole(microseconds * 100 / period))
  }
  # A group without a controller has no such file, and no such limit.
  if (cpus memory quota != "") {
    instance(pid, "limit_memory", memory == "" ? "unlimited" : memory)
    instance(pid, "limit_cpu_quota", quota == "" ? "unlimited" : quota)
  }
  instance(pid, "allowed_cpus", cpus)
}
