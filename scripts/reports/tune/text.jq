# `suritune tune` for a terminal: the answer, the trade-offs, where the time goes, and then the rest.
include "core/terminal";
include "reports/tune/lines";

def paragraph($indent): printable | wrap($width - $indent)[] | spaces($indent) + .;
def item($name): printable | wrap($width - 15) | labelled("    " + ($name | pad(11)));
# What is meant to be copied is never wrapped.
def verbatim($name): map(printable) | labelled("    " + ($name | pad(11)));
def heading: "", paint(1; $colour);
def rows($right): map(map(printable)) | table($right) | "  " + .;
def bar: (. * 30 | round) as $length | if $length > 0 then "#" * $length else "" end;

def candidate:
  "", ("\(.name): \(.title)" | paragraph(2)),
  (select(.speedup) | gain | item("Speed")),
  (.gives_up | values | item("Gives up")),
  (.note | values | item("Note")),
  (logs_line | item("Records")),
  ([changes] | verbatim("Sets")),
  (select(.alerts_lost > 0) | ("Not recommended. \(.why_not)" | item("Alerts")), ([lost_lines] | verbatim("Lost")));

def costs:
  (.stages | select(. != []) | ("CPU time by stage" | heading), (map([.name, (.share | percent, bar)]) | rows([1]))),
  (.protocols | select(. != []) | ("CPU time by protocol" | heading),
   ([["", "CPU", "packets", "bytes", ""]] + map([.name, (.share | percent), (.packets | show_count), (.bytes | show_bytes), (.share | bar)])
    | rows([1, 2, 3]))),
  (select(.search) | ("Costly rules" | heading),
   (.rules[] | ("\(.share | percent | pad_left(5))  sid \(.sid): \(.message)" | "  " + printable), (rule_reasons | paragraph(9))),
   (search_line | paragraph(2))),
  (.flows | select(. != []) | ("Heaviest flows, by their share of the bytes" | heading),
   (map([(.byte_share | percent), (.bytes | show_bytes), flow_service, flow_name]) | rows([0, 1])),
   (.[0] | (.filter | values | "  A capture filter without the first: \(printable)") // (no_filter | paragraph(2))));

(answer | wrap($width)[] | paint(1; $colour)),
(after_answer, other_findings | paragraph(0)),
(.notes[] | "", (printable | wrap($width - 6) | labelled("Note: "))),
(winners | select(. != []) | ("Recommended" | heading), (.[] | candidate),
 "", "  To apply \(if length == 1 then "it" else "them" end):", "    $ \(apply_command($saved; "") | printable)",
 (select($saved == "") | not_saved | paragraph(2))),
(trade_offs | select(. != []) | ("Trade-offs: never applied unless you name them" | heading),
 (.[] | candidate, (select(.recommended) | ("None lost on this capture." | item("Alerts")),
   (how_to_take($saved) | (.command | values | ["$ " + .] | verbatim("To apply")), (.advice | values | item("To apply")))))),
(.costs | costs),
(rejected | select(. != []) | ("Tried, and not recommended" | heading),
 ((map(.name | length) | max) as $names | .[]
  | "  \(.name | printable | pad($names))  \(factor | pad(13))  " as $start
  | (.why_not | printable | wrap($width - ($start | length)) | labelled($start)), (lost_lines | paragraph(6)))),
([not_tried] | select(. != []) | ("Not tried" | heading), (.[] | "\(.[0]): \(.[1])" | paragraph(2))),
("This run" | heading),
(["Measured", subject], run_figures | .[0] as $name | .[1] | printable | wrap($width - 12) | labelled("  " + ($name | pad(10))))
