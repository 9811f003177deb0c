# What a plan's edits need of Suricata's command line, which no file can give, as comments.
[(.[].edits[] | select(startswith("Remove '--set "))),
 (.[].values.order | strings | "Start Suricata with a bare --af-packet, so that it follows the order of these entries.")]
| unique[] | "# " + gsub("[^ -~]"; "?")
