# The facts of the run that counts, from the logs that are named as arguments.

BEGIN {
  for (i = 1; i < ARGC; i++) if (ARGV[i] !~ /\/log\/facts$/) read_log(ARGV[i])
  sort_events()
  split_runs()
  read_version(BUILT_VERSION)
  if (RUNS) describe_run(chosen_run())
  else read_saved()
  keep("simd", BUILT_SIMD)
  keep("hyperscan", BUILT_HYPERSCAN)
  keep("method", LOGGED_METHOD)
  for (key in KEPT) emit("LOG", "-", key, KEPT[key])
  exit
}

# A saved snapshot has these facts in place of the logs; see collect/public-log.awk.
function read_saved(    cells) {
  while (next_line("commands/log/facts"))
    if (split(LINE, cells, "\t") == 2 && declaration("LOG", cells[1]) && cells[2] !~ /^(-|0.)/ && length(cells[2]) < 200)
      keep(cells[1], cells[2])
}

function keep(key, value) { if (value != "") KEPT[key] = value }
function kept(key) { return key in KEPT ? KEPT[key] : "" }
function add(key, number) { KEPT[key] = whole(KEPT[key] + number) }

# The digits that follow the first match, in a text of lower case.
function number_after(text, pattern) {
  if (!match(text, pattern "[0-9]+")) return ""
  text = substr(text, RSTART, RLENGTH)
  match(text, /[0-9]+$/)
  return RLENGTH > 15 ? "" : whole(substr(text, RSTART))
}

function number_before(text, pattern) { return match(text, "[0-9]+" pattern) ? number_after(substr(text, RSTART), "^") : "" }

function read_version(text) {
  if (!match(text, /version [0-9][0-9]?\.[0-9]+\.[0-9]+[-a-z0-9]*/)) return
  keep("version", text = substr(text, RSTART + 8, RLENGTH - 8))
  keep("major", number_after(text, "^"))
}

function describe_run(run,    i, event, kind, state) {
  state = STATE[run] != "" ? STATE[run] : is_alive(run) ? "running" : FAULTY[run] && (run, "banner") in HAS ? "failed" : "unknown"
  for (i = 1; i <= EVENTS; i++) {
    kind = EVENT_KIND[event = ORDER[i]]
    if (kind == "banner") read_version(EVENT_TEXT[event])
    if (RUN_OF[event] != run || event in EARLY && (state ~ /^(running|stopped|tested)$/ || died_running(run) || state == "unknown" && !FAULTY[run])) continue
    if (kind == "link-down" && (run, "reopened") in HAS && HAS[run, "reopened"] > HAS[run, kind]) continue
    if (ROLE[kind] ~ /^(step|figure)$/) read_figures(kind, EVENT_TEXT[event], tolower(EVENT_TEXT[event]))
    else read_message(kind, event)
  }
  keep("state", state)
  keep("last_warning", LAST_WARNING[run] "")
  keep("started", yes_no((run, "started") in HAS))
  keep("test", yes_no((run, "testing") in HAS))
  for (i = run; STATE[i] ~ /^(failed|died)$/; i = BEFORE[i]) add("failures", 1)
  if ("said_no-rules" in KEPT && !("rules_loaded" in KEPT)) keep("rules_loaded", "0")
  if ("said_bad-rule" in KEPT) keep("rule_reason", RULE_REASON)
}

# Of the errors that no row knows, the last ones before the end are the likeliest reason.
function read_message(kind, event,    text) {
  text = EVENT_TEXT[event]
  if (ROLE[kind] ~ /^(start|config|death)$/ && kind != "unit-timeout") keep("explained", "yes")
  add("times_" kind, EVENT_TIMES[event])
  if (!(("said_" kind) in KEPT) || kind == "error" && !("said_gave-up" in KEPT)) {
    if (("said_" kind) in KEPT && KEPT["said_" kind] != text) keep("earlier_error", KEPT["said_" kind])
    keep("said_" kind, text)
    keep("port_" kind, port_in(text))
  }
  if (kind == "no-rule-file" && match(text, /(pattern|rule file) [^ :]+/) && !NAMED[text]++)
    keep("missing_rule_files", joined(kept("missing_rule_files"), last_word(substr(text, RSTART, RLENGTH))))
  if (kind ~ /^oom/) {
    keep("resident", kilobytes(number_after(text, "anon-rss:") + number_after(text, "file-rss:") + number_after(text, "shmem-rss:")))
    if (kind == "oom-cgroup") keep("memory_limit", kilobytes(LIMIT))
  }
  if (kind == "gave-up") keep("failed_worker", number_after(text, "W#"))
}

function kilobytes(count) { return count > 0 ? whole(count * 1024) : "" }
function last_word(text) { return substr(text, match(text, /[^ ]+$/)) }

# Version 7 starts a message with the interface. Earlier ones quote it, or put it after "iface".
function port_in(text) {
  if (match(text, /^[^ ]+: /)) text = substr(text, 1, RLENGTH - 2)
  else if (match(text, /(iface|nterface|for|device|on) ['"][^ '"]+|(iface|AF_PACKET device) [^ :,'"]+/)) text = last_word(substr(text, RSTART, RLENGTH))
  else return ""
  sub(/^['"]/, "", text)
  return text ~ /^[A-Za-z0-9][A-Za-z0-9_.:@^+*\/-]*$/ && text !~ /^(is|ERROR)$/ ? text : ""
}

function keep_for_port(name, port, value) {
  if (port == "") return
  if (!has_word(port, kept("ports"))) keep("ports", joined(kept("ports"), port))
  keep(name port, value)
}

function read_figures(kind, text, lower,    port) {
  port = port_in(text)
  if (kind == "cpus") keep("cpus", number_after(lower, "online: "))
  else if (kind == "mtu") keep_for_port("mtu_", port, number_after(lower, "mtu (of )?"))
  else if (kind == "elapsed") keep("seconds", number_after(lower, "elapsed "))
  else if (kind == "alerts") keep("alerts", number_after(lower, "alerts: "))
  else if (kind == "oom-limit") LIMIT = number_after(lower, "limit ")
  else if (kind == "started") keep("workers", number_after(lower, "(all | w: )"))
  else if (kind == "threads") {
    if (port == "" || !(("threads_" port) in KEPT)) add("workers", number_before(lower, " thread"))
    keep_for_port("threads_", port, number_before(lower, " thread"))
  } else if (kind == "rules") {
    keep("rules_loaded", number_before(lower, " rules successfully"))
    keep("rules_failed", number_before(lower, " rules failed"))
  } else if (kind == "verdicts") {
    add("verdicts_accepted", number_after(lower, "accepted "))
    add("verdicts_dropped", number_after(lower, "dropped "))
  } else if (kind == "totals") {
    keep_for_port("packets_", port, number_after(lower, "(pkts|packets): "))
    keep_for_port("drops_", port, number_after(lower, "drops?: "))
    keep_for_port("checksums_", port, number_after(lower, "chksum: "))
  } else if (kind == "worker-totals" && match(text, /\([^ ]+\)/) && !NAMED[port = substr(text, RSTART + 1, RLENGTH - 2)]++) {
    keep("worker_totals", joined(kept("worker_totals"), port "=" number_after(lower, "packets ") "/" number_after(lower, "dropped ")))
  }
}
