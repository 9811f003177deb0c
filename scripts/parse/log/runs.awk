# Splits the events into runs of Suricata, and chooses the one that counts.

# Suricata exits at once after a fatal error, so an error this much later is of another attempt.
BEGIN { SAME_ATTEMPT_SECONDS = 30; SAME_LOOP_SECONDS = 3600 }

function split_runs(    i, event, kind, key, seen) {
  for (i = 1; i <= EVENTS; i++) {
    event = ORDER[i]
    kind = EVENT_KIND[event]
    # The journal repeats what the log has.
    key = whole(EVENT_STAMP[event]) SUBSEP EVENT_TEXT[event]
    if (EVENT_STAMP[event] != "" && kind ~ /^(banner|started|stopping|tested|testing|totals|verdicts)$/ && seen[key]++) continue
    if (is_stray(event, kind)) continue
    if (!RUN || opens_run(event, kind)) { BEFORE[++RUNS] = RUN; RUN = RUNS }
    if (repeats_failure(event, kind)) RUN = BEFORE[RUN]
    RUN_OF[event] = RUN
    follow(event, kind)
  }
}

# systemd kills a Suricata that is slow to stop, and dmesg's own clock does not say which run a line is about.
function is_stray(event, kind) {
  if (EVENT_ORIGIN[event] == "kernel") return EVENT_STAMP[event] == "" && STATE[RUN] == "stopped"
  return kind ~ /^(killed|unit-timeout)$/ && (STATE[RUN] == "stopped" || (RUN, "unit-stopping") in HAS)
}

# An attempt that only systemd tells of is taken to have failed as the one just before it did.
function repeats_failure(event, kind) {
  return ROLE[kind] == "fatal" && EVENT_ORIGIN[event] == "systemd" && STATE[RUN] == "" && !((RUN, "suricata") in HAS) &&
    STATE[BEFORE[RUN]] ~ /^(failed|died)$/ && EVENT_STAMP[event] - LATEST[BEFORE[RUN]] < SAME_LOOP_SECONDS
}

function has_ended(run) { return STATE[run] ~ /^(failed|died|stopped)$/ }

function opens_run(event, kind) {
  if (kind == "banner") return (RUN, "suricata") in HAS || has_ended(RUN)
  if (kind == "testing") return STATE[RUN] != ""
  if (kind == "started") return (RUN, kind) in HAS || has_ended(RUN) && ((RUN, "exit") in HAS || is_later(event))
  if (kind == "unit-starting") return STATE[RUN] != ""
  if (kind == "unit-running") return has_ended(RUN) && ((RUN, "exit") in HAS || is_later(event))
  # A file that cannot be read is refused before the banner.
  if (ROLE[kind] == "config") return STATE[RUN] == "stopped" || has_ended(RUN) && is_later(event)
  return ROLE[kind] == "death" && STATE[RUN] == "died" && EVENT_ORIGIN[event] == "kernel" && (RUN, kind) in HAS
}

function is_later(event) { return EVENT_STAMP[event] != "" && EVENT_STAMP[event] - LATEST[RUN] > SAME_ATTEMPT_SECONDS }

function follow(event, kind,    role) {
  role = ROLE[kind]
  HAS[RUN, kind] = event
  if (kind != "warning") HAS[RUN, EVENT_ORIGIN[event]]
  LATEST[RUN] = EVENT_STAMP[event]
  if (kind == "gave-up" && KIND_BEFORE == "warning") LAST_WARNING[RUN] = TEXT_BEFORE
  KIND_BEFORE = kind
  TEXT_BEFORE = EVENT_TEXT[event]
  if (role ~ /^(start|config|unknown)$/ && !((RUN, "started") in HAS)) EARLY[event] = FAULTY[RUN] = 1
  # Suricata has gone on to its next step, so the errors so far did not stop it.
  if (kind ~ /^(rules|threads)$/ && !has_role(RUN, "start")) FAULTY[RUN] = 0
  if (role == "death" || role == "fatal" && EVENT_ORIGIN[event] == "systemd") HAS[RUN, "exit"]
  if (role == "death") STATE[RUN] = "died"
  else if (role == "fatal" && STATE[RUN] != "died") STATE[RUN] = "failed"
  else if (role == "config" && STATE[RUN] == "") STATE[RUN] = "failed"
  else if (kind == "started" && !((RUN, "gave-up") in HAS)) STATE[RUN] = "running"
  else if (kind ~ /^(stopping|totals)$/ && !has_ended(RUN)) STATE[RUN] = "stopped"
  else if (kind == "tested") pass_test()
}

# `suricata -T` writes to the same log. Passing settles an error of the configuration, and no other.
function pass_test(    before) {
  STATE[RUN] = "tested"
  before = BEFORE[RUN]
  if (before && !((before, "testing") in HAS) && !has_role(before, "config")) RUN = before
}

function has_role(run, role,    kind) {
  for (kind in ROLE) if (ROLE[kind] == role && (run, kind) in HAS) return 1
  return 0
}

function died_running(run) { return STATE[run] == "died" && (run, "started") in HAS }

# The latest run. One that has no outcome yet outlives nothing; nor does a start like two that ended in death.
function chosen_run(    run, before) {
  run = RUN
  while (STATE[run] == "" && !FAULTY[run] && !is_alive(run) && STATE[BEFORE[run]] ~ /^(failed|died|)$/ && BEFORE[run]) run = BEFORE[run]
  if (STATE[run] == "" && !FAULTY[run]) return RUN
  before = BEFORE[run]
  return STATE[run] == "running" && died_running(before) && died_running(BEFORE[before]) &&
    LATEST[run] - LATEST[before] < LATEST[before] - LATEST[BEFORE[before]] ? before : run
}

function is_alive(run) { return (run, "unit-running") in HAS && EVENT_TEXT[HAS[run, "unit-running"]] ~ /^Active/ }
