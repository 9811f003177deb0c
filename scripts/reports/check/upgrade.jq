# The end of the text report of `suritune check --suricata-version`.
include "core/records";
include "core/terminal";

.upgrade | .changes as $changes
| "", ("Upgrade to Suricata \(.version)" | paint(1; $colour)),
  ($changes | map(del(.subject)) | distinct[] as $change
   | [$changes[] | select(del(.subject) == $change and names_subject).subject] as $subjects
   | $change | (.effect | ascii_upcase | pad(12)) as $badge
   | [(($subjects | if . == [] then "" else join(", ") + ": " end) + .text), (.fix | values) | printable | wrap($width - 12)[]]
   | labelled($badge)),
  "", ("suritune checked the configuration, but not the rules. Before you restart Suricata, test both by running 'suricata -T' with the new version." | wrap($width)[])
