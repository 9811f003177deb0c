# The document of `suritune drops` and its records, as the answer of `suritune diagnose`.
include "core/records";

def inputs_read:
  values_of_type("left-out") as $left_out
  | of_type("input")
  | map((.[3] // $left_out[.[1]]) as $why
        | {name: .[0], kind: (.[1] | or_null // "unknown"), used: (.[1] != "" and $why == null), remark: ($why // .[2] | or_null)});

. as $drops | ($records | records) as $records
| ($records | of_type("ask")) as $asked
| {
    format: 1,
    outcome: (if .failed then "fault" elif .causes != [] then "warning" elif .outcome == "clear" then "clear" else "undecided" end),
    failed,
    summary,
    inputs: ($records | inputs_read),
    causes: (.causes | map({id: .cause, title, subject, confidence: .certainty, evidence, fix, commands, recommendation: .id})),
    ask: ($asked | map(.[1]) | distinct[:2]),
    notes
  }
