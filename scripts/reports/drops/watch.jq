# One screen of `suritune drops --watch`. $rows is the terminal's height, or 0 where output is not a terminal.
include "core/records";
include "core/terminal";
include "model/funnel";
include "reports/drops/lines";

[("\(origin): \(load_text)" | clip($width) | paint(1; $colour)),
 (tone as $tone | .summary | wrap($width)[] | in_tone($tone; $colour)),
 "Loss by round  \($rounds | map(.loss_percent) | sparkline($width - 15))",
 (if .causes == [] then no_cause
  else .causes[:2] | to_entries[] | "\(.key + 1). \(.value | .title + of_subject) (\(.value.certainty))" | clip($width) end),
 "", funnel_lines($width; false),
 (if any(.funnel[].difference.reasons[]?; . == "window") then "Suricata and the kernel count over different windows: compare the percentages." | clip($width) else "" end)] as $top
| if $rows == 0 then $top[], spread_lines($width; infinite), ""
  else $top + [spread_lines($width; [$rows - ($top | length) - 3, 2] | max)] | .[:$rows - 1][] end
