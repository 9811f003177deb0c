# A plan's steps as apply/step.sh holds them, each after its id and whether a new layout needs it.
.new_layout as $new_layout
| .steps[]
| [.id, (.layout and $new_layout), .kind, .target, (.values | to_entries[] | .key, .value)]
| map(tostring | if . == "" then "\\c" else [.] | @tsv end) | join("\t")
