# The recommended settings, with those of the trade-offs named in $with, as a file for Suricata to include.
include "tune/include";

def one_line: gsub("[[:cntrl:]\u0085\u2028\u2029]"; " ");
def comment: "# " + one_line;
def gain: "\(.speedup * 100 | round / 100) times as fast, give or take \(.spread * 100 | round / 100)";

($with | split(" ")) as $names
| [.candidates[] | select(.name as $name | any($names[]; . == $name))] as $trade_offs
| ([.together // empty] + $trade_offs) as $all
| "%YAML 1.1", "---",
  ("Measured by suritune tune on \(.host), \(.time), with Suricata \(.baseline.suricata_version).",
   "The numbers under outputs are places in \(.config). 'suritune apply --tuned RESULT.json' finds them in any file.",
   (.together | if . then "Recommended: \(.names | join(", ")); \(gain)." else "Nothing that inspects as much is recommended." end),
   (select(.judged | not).notes[]),
   (.candidates[] | select(.recommended and .note) | "\(.name): \(.note)"),
   ($trade_offs[] | "Trade-off \(.name), \(gain). \(.gives_up)",
     (.lost_signatures[] | "  On the capture it lost \(.alerts) of the alerts of \(.sid), \(.signature)")),
   ($all | map(.environment) | add // {} | to_entries[] | "YAML cannot set this. Put it in Suricata's environment: \(.key)=\(.value)"),
   ($trade_offs[] | (.filter // empty | "Add this to each interface's bpf-filter: \(.)"),
     "Add this rule: \(.add_rules[])", "Add this line to suricata-update's disable.conf: \(.disable_sids[])")
   | comment),
  ($all | map(.positional) | add // {} | setting_lines),
  # `plan` and `apply` read this line.
  "#= " + ((.together.names // []) as $set
    | {format, kind, judged, baseline: (.baseline | del(.logs)), speedup, together, with: ($trade_offs | map(.name)),
       candidates: (.candidates | map(select(.name as $name | any($set[]; . == $name))) + $trade_offs)}
    | tojson | one_line)
