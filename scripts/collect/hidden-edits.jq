# Says what our file $file hides, as lines of the snapshot: keys by name, and no values.
include "parse/dump";
include "parse/hidden";
include "parse/own-file";

# `apply` writes only the file $own again, and not one of a script's.
def outdated: select($name == $own) | "outdated_file=\($name)";
def hidden_edit: "hidden_edit=" + (sub("\\.[0-9]+$"; "") | gsub("[^A-Za-z0-9_.-]"; "_"));

($file | record) as $record
| ($theirs | dumped_values | by_name) as $theirs
| ($dump | dumped_values | by_name) as $in_force
| if $file | contains(port_heading[0]) then
    $theirs | keys[] | select($theirs[.] != $in_force[.]) | hidden_edit
  elif $record == null then
    if any($file | blocks[].key | strings; is_positional)
    then "positional_file=\($name)", outdated else "unrecorded_file=\($name)" end
  else
    ($record | edits_to_take_up($theirs; $in_force) | map(["af-packet"] + . | join("."))) as $taken
    | (select($taken != []) | outdated),
      ([$file | blocks[] | select(is_measured).key] | select(. != []) | "measured_keys=\(join(" "))"),
      ($record | hidden_keys($theirs; $in_force)
       | map(. as $key | first(($taken[] | select(. as $name | $key | is_under($name))), $key)
             | hidden_edit)
       | unique[])
  end
