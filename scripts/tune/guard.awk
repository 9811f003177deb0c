# From the digests of the baselines' runs and of one variant's, prints what the variant lacks, as records:
#   lost  NAME  ALERTS  GID:SID  MESSAGE
#   log   NAME  TYPE  THE-BASELINE'S-RECORDS  ITS-OWN
BEGIN {
  FS = "\t"; OFS = "\037"
  # Where a flow times out depends on when the flow manager gets the CPU.
  slack["flow"] = slack["netflow"] = 0.01
  # Alerts are compared one by one, and statistics are written by the clock.
  ignored["alert"] = ignored["stats"] = 1
}

$1 == "run" {
  split($2, run, " ")
  if (run[1] !~ /^baseline[0-9]$/) { name = run[1]; role = "own" } else role = run[2] == 1 ? "first" : "later"
  runs[role]++
  next
}

{
  key = $1 SUBSEP $2
  keys[key]
  if (!seen[role, key]++ || $3 < low[role, key]) low[role, key] = $3 + 0
  if ($3 > high[role, key] + 0) high[role, key] = $3 + 0
  if ($1 == "alert") message[substr($2, 1, index($2, " ") - 1)] = $4
}

END {
  for (key in keys) {
    split(key, part, SUBSEP)
    if (part[1] == "alert") compare_alerts(key, substr(part[2], 1, index(part[2], " ") - 1))
    else if (!(part[2] in ignored)) compare_records(key, part[2])
  }
  for (rule in lost) print "lost", name, lost[rule], rule, message[rule]
}

function least(role, key) { return seen[role, key] < runs[role] ? 0 : low[role, key] + 0 }
function most(role, key) { return high[role, key] + 0 }
function min(a, b) { return a < b ? a : b }
function max(a, b) { return a > b ? a : b }

# Only what the baseline repeats is owed. A threshold or a dataset may silence a rule after a process's first run,
# so later runs count only where they disagree among themselves.
function compare_alerts(key, rule,    owed) {
  owed = least("first", key)
  if (least("later", key) != most("later", key)) owed = min(owed, least("later", key))
  if (most("own", key) < owed) lost[rule] += owed - most("own", key)
}

function compare_records(key, type,    from, to, margin) {
  from = runs["later"] ? min(least("first", key), least("later", key)) : least("first", key)
  to = max(most("first", key), most("later", key))
  margin = max(to - from, to * slack[type])
  if (most("own", key) < from - margin || least("own", key) > to + margin) print "log", name, type, most("first", key), most("own", key)
}
