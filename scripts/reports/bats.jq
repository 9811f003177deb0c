# The audit as checks/verdict.bash reads it: lines of <ID>, OUTCOME and a line of text.
include "records";
include "terminal";
include "finding";

.strict as $strict
| .results | group_by(.id)[]
| .[0] as $first
| map(.verdict) as $verdicts
| first(("fail", "warn", "unknown", "waived", "pass", "n/a") | select(. as $verdict | any($verdicts[]; . == $verdict))) as $worst
| if $worst == "fail" or $worst == "warn" then
    "<\($first.id)>\t\($worst)\t" + (map(select(is_finding)) | finding_lines([]; $width; infinite))
  else
    (if $strict and $worst == "unknown" and $first.level == "required" then "fail" else $worst end) as $outcome
    | "<\($first.id)>\t\($outcome)\t\($worst): \([map(select(.verdict == $worst)) | if $worst == "waived" then waiver_lines else found_lines end] | join("; "))"
  end
