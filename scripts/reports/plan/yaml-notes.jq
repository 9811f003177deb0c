# What a plan needs beyond Suricata's YAML, as comments. The arguments are the notes on tune's result.
$ARGS.positional[], (.steps[] | select(.kind == "environment").edits[]),
(.steps[] | select(.kind == "owned-file") | "Write this line to \(.target):", (.values.content | rtrimstr("\n")))
| "# " + gsub("[^ -~]"; "?")
