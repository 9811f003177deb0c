# `suritune compare` as plain text for a ticket.
include "core/records";
include "core/terminal";
include "model/funnel";
include "reports/drops/lines";

def field($name): wrap($width - 9) | labelled($name | pad(9));
def heading: "", paint(1; $colour);

def side_text: [(.file | printable), .host, (.time | values | show_time)] | map(values) | join(", ");
def value_text: if . == null then "(not set)" elif . == "" then "(empty)" else . end;
def loss_text: if .lost == null then "unknown" elif .percent == null then "no traffic" else "\(share) (\(.lost | show_count) of \(.packets_in | show_count))" end;
def total_text: if .loss_percent == null or (.outcome == "unknown" and .loss_percent == 0) then "not known" else .loss_percent | show_percent end;

def setting_lines:
  group_by(.subject)[]
  | "  " + .[0].subject,
    (.[] | "\(.key): \(.before | value_text) -> \(.after | value_text)" as $line
     | if ($line | length) + 4 <= $width then "    " + $line
       else "    \(.key):", "      was \(.before | value_text)", "      now \(.after | value_text)" end);

def verdict_lines:
  "  \(.before // "-" | pad(7)) -> \(.after // "-" | pad(7)) \(.id)\(of_subject)",
  (select(.change != "better") | .found | wrap($width - 21)[] | spaces(21) + .);

def causes_text: if .causes == [] then (if .outcome != "unknown" then "none found" else "not known" end) else .causes | map(.title + of_subject) | join("; ") end;

(.before | side_text | field("Before")),
(.after | side_text | field("After")),
(.after | tone as $tone | .summary | field("Now") | in_tone($tone; $colour)),
(.warnings[] | field("Warning")),
("Loss beside the load" | heading),
([["", "before", "after"],
  ["Load", (.before, .after | load_text)],
  (.funnel[] | select(.before.lost or .after.lost) | [.title, (.before, .after | loss_text)]),
  ["All stages seen", (.before, .after | total_text)]] | table([]) | "  " + .),
("Causes of loss" | heading),
(.before | causes_text | field("  before")),
(.after | causes_text | field("  after")),
(select(all(.before, .after; .source != "statistics"))
 | ("Settings that changed: \(.settings | if . == [] then "none" else length end)" | heading),
   (.settings | setting_lines),
   (.settings_unseen | select(length > 0)
    | "Seen on one side only, and not compared: \(length | counted("setting")) of \(map(.subject) | unique | join(", "))."
    | "  " + wrap($width - 2)[])),
("Results that changed: " + (.verdicts | if . == [] then "none" else
   [("worse", "better", "other") as $change | map(select(.change == $change)) | select(length > 0) | "\(length) \($change)"] | join(", ") end)
 | heading),
(.verdicts[] | verdict_lines)
