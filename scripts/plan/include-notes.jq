# What a plan's edits need of Suricata's command line, which no file can give, as comments.
[(.[].edits[] | select(startswith("Remove '--set ") or endswith("other capture option."))),
 (.[].values.order | strings | "Name no interface on Suricata's command line, so that it follows the order of these entries.")]
| unique[] | "# " + gsub("[^ -~]"; "?")
