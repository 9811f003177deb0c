# From a vetted result to what it asks of one Suricata, whose configuration is $dump, or empty where none was seen.
# A line for each candidate: its name, its reason, and then "KIND KEY SIGN VALUE" for each change, separated by tabs.
include "parse/dump";
include "parse/output-keys";
include "plan/tuned-changes";

($dump | dumped_values) as $values
| .candidates[] | . as $candidate | changes($table) as $changes
| [.name,
   (if .trade_off then "a trade-off that --with names; " else "" end) + "tune measured it \(.speedup | numbers // 1 | . * 100 | round / 100) times as fast",
   ((.settings | to_entries[] | .key as $key | first($changes[] | select(is_about($key))).sign as $sign
     | if $dump != "" then {($key): .value} | with_positions($values)
       else $candidate.positional | with_entries(select(.key | gsub("\\.[0-9]+(?=\\.)"; "") == $key)) end
     | to_entries[] | "yaml \(.key) \($sign) \(.value)"),
    (.environment | to_entries[] | "environment \(.key) = \(.value)"))]
| join("\t")
