# What an audit found, in the words that its reports share.
include "core/records";
include "core/terminal";

# Of a whole audit. Nothing if it found no running capture.
def cpu_layout: select(.profile) | "checked against the \(.profile) profile. Reason: \(.profile_reason)";

# Results of one id with one verdict are one finding; the worst comes first, then what explains most.
def as_findings($effects):
  to_entries | group_by(.value | [.id, .verdict]) | map({at: .[0].key, results: map(.value)})
  | map(.results[0] as $first
        | .effects = ($effects | map(select(.caused_by == $first.id and ($first | is_finding)))))
  | sort_by([([.results[0], .effects[] | rank] | min), -(.effects | length), .at]);

# Results that found the same thing share a line.
def found_lines:
  . as $results
  | map(.found) | distinct[] as $found
  | $results | map(select(.found == $found))
  | (if length > 1 then (map(.subject) | join(", ")) + ": " else .[0] | subject_prefix end) + $found;

# Why the results of one id are waived. Ports with the same waiver share a line.
def waiver_lines:
  map(select(.waiver) | .found = .waiver.reason + (if .waiver.expires then " (until \(.waiver.expires))" else "" end))
  | found_lines;

# The lines for the results of one id, and for the results that follow from them.
# A command is never wrapped, so that it can be pasted.
def finding_lines($effects; $columns; $most_fix_lines):
  def field($name): map(if startswith("$ ") then . else wrap($columns - 12)[] end) | labelled("  \($name)" | pad(12));
  .[0].id as $id
  | ([found_lines] | field("found")),
    ([waiver_lines] | field("waived")),
    (map(.expected | select(. != "")) | distinct | field("expected")),
    (map(.source | select(. != "")) | distinct | select(length > 0) | [join("; ")] | field("read from")),
    ($effects | map(.id) | distinct | select(length > 0) | [join(", ")] | field("explains")),
    ([. + $effects | fix_warning] | field("caution")),
    (. + $effects | fix_lines
     | if length > $most_fix_lines
       then (.[-1:] | map(select(startswith("Then re")))) as $restart | ($most_fix_lines - 1 - ($restart | length)) as $shown
         | .[:$shown] + ["... and \(length - $most_fix_lines + 1) more lines, which --verbose shows"] + $restart
       else . end
     | field("fix"));
