# The document of `suritune drops` and its records, as the answer of `suritune diagnose`.
include "core/records";
include "core/terminal";
include "diagnose/ask";

def inputs_read:
  values_of_type("left-out") as $left_out
  | of_type("input")
  | map((.[3] // $left_out[.[1]]) as $why
        | {name: .[0], kind: (.[1] | or_null // "unknown"), used: (.[1] != "" and $why == null), remark: ($why // .[2] | or_null)});

def first_cause:
  (if .failed then "fault" else "problem" end) as $noun | .causes[0]
  | {certain: ($noun[:1] | ascii_upcase + $noun[1:]), likely: "Likely \($noun)", possible: "Possible \($noun)"}[.certainty]
    + ": \(.title)\(of_subject).";

# $counted: whether any of Suricata's counters were read.
def summary($counted; $outcome):
  if .causes != [] then first_cause, (select(.outcome == "losing") | .summary | headline)
  elif .failed or $outcome == "clear" then .summary
  else
    if .source == "statistics" then "No fault shows in what was read, but that does not rule one out."
    else "No fault was found, but not everything could be checked." end,
    (select($counted) | reduce .doubts[] as $doubt (.summary; swap(" " + $doubt; "")))
  end;

($records | records) as $records
| ($records | inputs_read) as $inputs
| ($inputs | map(select(.used).kind)) as $kinds
| (.source != "statistics" or any($kinds[]; . == "statistics")) as $counted
# Files show only a part of a sensor, so they never clear it.
| (if .failed then "fault" elif .causes != [] then "warning"
   elif .outcome == "clear" and .source != "statistics" then "clear" else "undecided" end) as $outcome
| questions($records; $schema; $kinds; $outcome) as $questions
| {
    format: 1,
    outcome: $outcome,
    failed,
    summary: ([summary($counted; $outcome)] | join(" ")),
    loss_percent,
    inputs: $inputs,
    causes: (.causes | map({id: .cause, title, subject, confidence: .certainty,
                            evidence: (.evidence + (.related | map("\(.id): \(.found)"))), fix, commands, recommendation: .id})),
    ask: ($questions | map(.command)),
    ask_reasons: ($questions | map(.shows)),
    notes: (.notes + (if $counted and $outcome != "clear" then .doubts else [] end))
  }
