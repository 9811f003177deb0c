# The text report of `suritune drops`: the answer, the funnel, the causes, then the spread and the runs.
include "core/records";
include "core/terminal";
include "model/funnel";
include "reports/drops/lines";

def field($name): wrap($width - 12) | labelled($name | pad(12));

def run_lines($several):
  .key as $at | .value
  | "", ("Run \($at + 1)\(if $several then " of \(.instance)" else "" end): \(run_text)" | paint(1; $colour)),
    (run_figures | .[0] as $name | .[1] | field("  " + $name)),
    (select(.records > 1 and .drops != 0) | "  over time \(.intervals | map(.percent) | sparkline($width - 12))");

(origin | field("Source")),
("\(load_text), over \(span_text)" | select(. != "unknown, over no window") | field("Traffic")),
(tone as $tone | .summary | field("Loss") | in_tone($tone; $colour)),
(.notes[] | field("Note")),
"", funnel_lines($width; true),
(.funnel[0].signs | values | select(.syn + .synack + .gaps > 0) | "In the mirrored traffic, Suricata saw \(signs_text)." | wrap($width)[]),
(.funnel | forwarding_text | wrap($width)[]),
([step_note] | select(length > 0) | "", "Why the counts differ from stage to stage:", (.[] | wrap($width - 4) | labelled("  - "))),
(if .causes == [] then "", no_cause else .causes | cause_lines($width; $colour) end),
([spread_lines($width; 8)] | select(length > 2) | "", .[]),
((.runs | map(.instance) | unique | length > 1) as $several
 | (.runs | length - most_runs | select(. > 0) | "", "\(counted("earlier run")) not shown; --format json has them all."),
   (.runs | to_entries[-most_runs:][] | run_lines($several))),
(select(.source == "statistics") | "", (file_limits | wrap($width)[]))
