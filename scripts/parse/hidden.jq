# Finds the edits of the main file that our files hide. The input is a record: the main file's value, when ours
# began to override it, of each key at or under the record's own. $theirs has the main file's values now, and
# $in_force has Suricata's.
include "parse/dump";

# Dumped values under names that outlast a reordering, such as af-packet.eth1.threads. Suricata reads a port's
# first entry. A record is a comment, so it has only plain characters.
def by_name:
  . as $values
  | [to_entries[] | (.key | split(".")) as $path
      | if $path[0] == "af-packet" and ($path | length) > 2
        then .key = (["af-packet", $values["af-packet.\($path[1]).interface"] // "?"] + $path[2:] | join("."))
        elif $path[0] == "threading" then .key |= sub("cpu-affinity\\.[0-9]+\\."; "cpu-affinity.")
        else . end
      | .value |= if test("[^ -~]") then @uri else . end]
  | reverse | from_entries;

def covers($key): any(keys[]; . as $name | $key | is_under($name));

# To remove a value that we replace anyway hides nothing.
def hidden_keys($theirs; $in_force):
  . as $record
  | [$theirs + $record | keys[] | . as $key
      | select($theirs[$key] != $record[$key] and $theirs[$key] != $in_force[$key] and ($record | covers($key)))
      | select($theirs[$key] != null or $in_force[$key] == $record[$key])];

# The edits of af-packet that change nothing of ours, as [PORT, KEY]; as [PORT] for an entry that came or went.
def edits_to_take_up($theirs; $in_force):
  . as $record
  | hidden_keys($theirs; $in_force) as $keys
  | [select(has("af-packet"))
      | ([$theirs, $record | to_entries[] | select(.key == "af-packet.\(.value).interface") | .value] | unique[]) as $port
      | "af-packet.\($port)." as $prefix
      | if any($keys[]; . == $prefix + "interface") then [$port]
        elif $in_force[$prefix + "interface"] == null then empty
        else $keys[] | select(startswith($prefix) and $in_force[.] == $record[.]) | ltrimstr($prefix)
          | select(test("^[0-9]") | not) | [$port, split(".")[0]] end]
  | unique;

# The record for files that override the keys $covered, once the edits $taken are taken up.
def renewed($covered; $taken; $theirs):
  . as $old
  | ($covered | map({(.): null}) | add // {}) as $scope
  | ($taken | map({(["af-packet"] + . | join(".")): null}) | add // {}) as $fresh
  | $scope + ([$theirs + $old | keys[] | . as $key | select($scope | covers($key))
      | {($key): (if ($old | covers($key)) and ($fresh | covers($key) | not) then $old[$key] else $theirs[$key] end)}] | add // {});
