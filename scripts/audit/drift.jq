# Compares our files of one Suricata, as audit/drift-configuration.sh describes them, with its configuration $now.
# Prints three lines: how many values they have, the first file with one that differs, and those values.
# Only keys and values that a snapshot may hold are named. $named has the ports on Suricata's command line.
include "parse/dump";
include "parse/hidden";

($now | dumped_values) as $in_force
| ($in_force | with_entries(select(.key | test("^af-packet\\.[0-9]+\\.interface$")))) as $ports
# The first release named entries by their place.
| def named($port):
    dumped_values | . as $own
    | if $port != "" then . + {"af-packet.0.interface": $port} | by_name | del(.["af-packet.\($port).interface"])
      elif has("af-packet.0.interface") then by_name
      else $ports + . | by_name | with_entries(select(.key | test("^af-packet\\..*\\.interface$") | not)) end;
  ($in_force | by_name) as $found
| ($public_now | dumped_values | by_name) as $found_public
| ([$ports[]] + ($named | split(" "))) as $captured
| any(.[]; .port == "" and (.dump | dumped_values | has("af-packet.0.interface"))) as $is_whole
| [sort_by(.port)[] | .port as $port | select($port == "" or ($is_whole | not) and any($captured[]; . == $port))
   | .name as $file | (.public | named($port)) as $public
   | .dump | named($port) | to_entries[] | . + {$file, shown: $public[.key]}] as $values
| ($values | map(select(.value != $found[.key]))) as $differing
| ($differing | map(select(.shown and .shown != "(hidden)")) | sort_by(.key | startswith("threading.cpu-affinity")) | .[:$most]) as $shown
| (($differing | length) - ($shown | length)) as $more
| ($values | length), ($differing[0].file // ""),
  ([($shown[] | "\(.key) is \($found_public[.key] // "not set") instead of \(.shown)"),
    (select($more > 0) | if $shown == [] then "\($more) of its values are not active" else "and \($more) more" end)] | join(", "))
