# An audit's document, with the records of audit/upgrade.sh in $changes.
include "core/records";

($changes | records | of_type("change")
 | map({name: .[0], subject: .[1], effect: .[2], text: .[4], fix: (.[5] | or_null), source: (.[3] | if . == "-" then null else . end)})
 | sort_by({breaks: 0, unknown: 1, changes: 2, deprecated: 3, note: 4}[.effect])) as $found
| .strict as $strict
| .upgrade = {version: 8, changes: $found}
| .failed = (.failed or any($found[]; .effect == "breaks" or ($strict and .effect == "unknown")))
