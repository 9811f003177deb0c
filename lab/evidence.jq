# What lab/evidence does with lab/evidence.json.

def checked: if .format == 1 then . else error("the evidence is not of format 1") end;

# The condition is about an entry of `runs`.
def keep_runs(condition):
  .runs |= with_entries(select(condition))
  | .runs as $kept
  | .ids |= (map_values(map_values(map(select($kept[.])))) | with_entries(select(.value | add != [])));

def seen($verdicts): .[].results[] | select(.verdict == $verdicts[]) | .id;

def add_run($named; $audits):
  ($named | with_entries(select(.value != ""))) as $run
  | ([$run.scenario, $run.page, $run.image | values] | join("-")) as $key
  | keep_runs(.key != $key)
  | reduce ($audits | seen(["pass"])) as $id (.; .ids[$id].pass += [$key])
  | reduce ($audits | seen(["warn", "fail"])) as $id (.; .ids[$id].warn_or_fail += [$key])
  | .ids |= map_values({pass: (.pass // [] | unique), warn_or_fail: (.warn_or_fail // [] | unique)})
  | ($audits | map(.versions) | max_by(.suricata != null)) as $versions
  | if $versions then .runs[$key] = $run + ($versions | {kernel, suricata}) else . end;

def note_progress($run; $state; $pass):
  if $state == "passed" then .unfinished_run[$run] = $pass else del(.unfinished_run[$run]) end;

def unfinished: .unfinished_run // {} | to_entries[] | "\(.key) \(.value.tests) \(.value.inputs)";

# A line for each entry, so that a change reads well in a diff.
def table: "{" + (to_entries | sort_by(.key) | map("\n    \(.key | tojson): \(.value | tojson)") | join(",")) + "\n  }";

def shown:
  "{\n  \"format\": 1,\n"
  + (if .complete_run then "  \"complete_run\": \(.complete_run | tojson),\n" else "" end)
  + (if .unfinished_run | length > 0 then "  \"unfinished_run\": \(.unfinished_run | table),\n" else "" end)
  + "  \"runs\": \(.runs | table),\n  \"ids\": \(.ids | table),\n  \"cannot_show\": \(.cannot_show | table)\n}";

def count: [.ids[] | select(.pass != [] and .warn_or_fail != [])] | length;

def summary:
  "Runs that passed and recorded check results: \(.runs | length)",
  "Checks seen both to pass and to warn or fail: \(count)",
  "Last complete run of make lab-full: \(.complete_run // "none yet")";
