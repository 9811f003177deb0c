# df. The name of a long device stands on a line of its own.
/^ *Filesystem +.*(Use%|Capacity).* Mounted/ ||
(KIND == "df" || COMMAND ~ /^df/ || /^\/dev\//) && / [0-9]+% +\/[^ ]* *$/ || KIND == "df" && /^[^ ]*\/[^ ]+$|  - +\// { claim("df"); next }
