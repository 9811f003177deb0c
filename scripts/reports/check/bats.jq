# The audit as checks/verdict.bash reads it: lines of <ID>, OUTCOME and a line of text.
include "core/records";
include "core/terminal";
include "audit/finding";

.strict as $strict
| .results | group_by(.id)[]
| .[0] as $first
| min_by(rank).verdict as $worst
| if $worst == "fail" or $worst == "warn" then
    "<\($first.id)>\t\($worst)\t" + (map(select(is_finding)) | finding_lines([]; $width; infinite))
  else
    (if any(fails($strict)) then "fail" else $worst end) as $outcome
    | "<\($first.id)>\t\($outcome)\t\($worst): \([map(select(.verdict == $worst)) | if $worst == "waived" then waiver_lines else found_lines end] | join("; "))"
  end
