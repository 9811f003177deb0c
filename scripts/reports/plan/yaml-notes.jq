# What a result of tune asks for beyond YAML, as comments. The arguments are its notes.
$ARGS.positional[], (.steps[] | select(.kind == "environment").edits[]) | "# " + gsub("[^ -~]"; "?")
