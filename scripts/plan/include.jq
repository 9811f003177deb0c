# Makes the files that Suricata includes.
#   input         the plan's steps for one instance; the target of a step in an entry is its interface
#   $dump         the configuration in force; empty for the stock one
#   $theirs       the same without our files
#   $earlier      our file as it is now
#   $port_files   by port, the file that its entry includes now; null where entries cannot include one
#   $captured     the instance's interfaces;  $major   its version
#   $method       its capture method;  $list   the key of that method's entries
#   $measured     the keys that `suritune tune` has measured, separated by spaces
# Gives `yaml`; `ports`, the ports' files, or null where af-packet is written whole; `wanted`, the keys that these set;
# `changed`, those of them that are new; `whole`, the sections that are replaced; and `hidden`, the keys that would
# have to be copied but cannot be seen.
#
# A dotted key changes one value, and so leaves the operator's others in force. It cannot shorten or reorder
# a list, or name an entry by its port. So `threading` is written whole for new CPU sets, and so is `af-packet`
# unless the ports' own files will do. The section of any other method is always written whole.
include "parse/dump";
include "parse/hidden";
include "parse/own-file";
include "core/records";

def entries_for($port): map(select(.interface == $port));
def entries_but($ports): map(select(.interface as $port | any($ports[]; . == $port) | not));

def edit_entry($port; $values):
  (map(.interface) | index([$port])) as $first
  | if $first == null then entries_but(["default"]) + [{interface: $port}] + entries_for("default")
    elif $values.entries then .[:$first + 1] + (.[$first + 1:] | entries_but([$port]))
    else . end
  | map(if .interface == $port then . + ($values | del(.entries, .["start-with"])) else . end);

# Repeats without a cluster-id would form groups of their own, and each would inspect every packet.
def with_cluster_id($port):
  if any(entries_for($port)[0], entries_for("default")[0]; .["cluster-id"]) then .
  else edit_entry($port; {"cluster-id": ([range(99; 0; -1) | tostring] - map(.["cluster-id"]))[0]}) end;

def in_order($ports):
  reduce ($ports | group_by(.)[]) as $repeats (.;
    edit_entry($repeats[0]; {}) | if ($repeats | length) > 1 then with_cluster_id($repeats[0]) else . end)
  | [entries_for($ports[])[0]] + entries_but($ports);

# The sets by name, from either form. Suricata ignores a port's own set in the list form.
def cpu_sets:
  if type == "array"
  then map(objects | to_entries[0] | select(.value | type == "object") | del(.value["interface-specific-cpu-set"]))
  else objects // {} | to_entries end
  | map(if .key == "detect-cpu-set" then .key = "worker-cpu-set" else . end) | from_entries;

# A set's `threads` would silently cap the workers.
def pinned($cpus): del(.threads) + {cpu: ($cpus | split(",")), mode: "exclusive"};

def pin_workers($values):
  (.prio | if . then {prio: .} else {} end) as $priorities
  | (.["interface-specific-cpu-set"] | arrays // []) as $old
  | pinned($values.workers) | del(.["interface-specific-cpu-set"])
  | ([$captured[] as $port | ($old | entries_for($port)[0]) as $own | $values["workers/" + $port] as $cpus
       | select($own or $cpus) | ($own // {interface: $port} + $priorities) | pinned($cpus // $values.workers)]
     + ($old | entries_but($captured))) as $sets
  | if $major >= 8 and $sets != [] then .["interface-specific-cpu-set"] = $sets else . end;

def edit_threading($values):
  .["set-cpu-affinity"] = "yes"
  | .["cpu-affinity"] |= (cpu_sets
      | if $values.management then .["management-cpu-set"].cpu = ($values.management | split(",")) else . end
      | if $values.workers then .["worker-cpu-set"] |= (. // {} | pin_workers($values)) else . end
      | if $major >= 8 then . else to_entries | map({(.key): .value}) end);

# JSON's quoting is YAML's, but for a few characters that YAML takes for line breaks or refuses.
def quoted:
  def hex: [(4096, 256, 16, 1) as $unit | (. / $unit | floor) % 16 | "0123456789abcdef"[.:. + 1]] | join("");
  tojson | explode
  | map(if . >= 127 and . < 160 or . == 8232 or . == 8233 or . >= 65534 and . < 65536 then "\\u" + hex else [.] | implode end)
  | join("");

def scalar: if test("\\A[A-Za-z0-9_/][A-Za-z0-9_./-]*\\z") and ascii_downcase != "null" then . else quoted end;

def yaml_lines:
  if type == "array" then .[] | [yaml_lines] | "- " + .[0], "  " + .[1:][]
  elif type == "object" then
    to_entries[] | (.key | scalar) as $key | .value
    | if type == "string" then "\($key): \(scalar)"
      elif type == "array" and all(.[]; type == "string") then "\($key): [\(map(quoted) | join(", "))]"
      else "\($key):", "  " + yaml_lines end
  else scalar end;

def stock_entries:
  [$captured | to_entries[]
    | {interface: .value} + if $method == "af-packet" then {"cluster-id": (99 - .key | tostring), "cluster-type": "cluster_flow", defrag: "yes"} else {} end]
  + [{interface: "default"}];

# Where two steps want one key, the first stands.
def values_of($kind): map(select(.kind == $kind) | .values) | reduce .[] as $values ({}; . + $values + .);

def listed_entries: section($list) | arrays // [] | map(objects);

# The method's section with these entries. DPDK's has other keys too, and does not start without them.
def whole_section($values):
  if $list == $method then . else ($values | section($method) | objects // {"eal-params": {"proc-type": "primary"}}) + {interfaces: .} end;

# A bare option captures every entry, and the stock file has entries for interfaces that few machines have.
def only_captured: map(select(.interface as $port | any($captured[], "default"; . == $port)));

# Carries edits of the main file's entries, as [PORT, KEY], over to our copy. A new port comes last, so that the
# others keep their CPUs.
def take_up($edits; $their_entries):
  reduce $edits[] as [$port, $key] (.;
    ($their_entries | entries_for($port)[0]) as $entry
    | if $entry == null then entries_but([$port])
      elif $key == null then edit_entry($port; $entry)
      else map(if .interface != $port then . elif $entry[$key] then .[$key] = $entry[$key] else del(.[$key]) end) end);

def set_values($values): reduce ($values | to_entries[]) as $item (.; set_block($item.key; [{($item.key): $item.value} | yaml_lines]));

. as $steps
| ($dump | dumped_values) as $now
| ($theirs | dumped_values) as $their_values
| ($earlier | blocks) as $kept
| ($earlier | record) as $record
| values_of("yaml") as $plain
| values_of("cpu-affinity") as $affinity
| (if $dump == "" then stock_entries else $now | listed_entries end) as $before
| ($method == "af-packet") as $has_port_files
| (if $has_port_files then $port_files else null end) as $port_files
| (($record | select($has_port_files)) // {} | edits_to_take_up($their_values | by_name; $now | by_name)) as $taken
| (reduce (map(select(.kind == $method) | .target) | distinct[]) as $port (
     $before | take_up($taken; $their_values | listed_entries) | if any($steps[]; .values["start-with"]) then only_captured else . end;
     edit_entry($port; $steps | map(select(.target == $port)) | values_of($method)))
   | if $affinity.order then in_order($affinity.order | split(",")) else . end) as $entries
# An earlier release named entries by their place. Those keys move.
| [select($record == null and $has_port_files) | $kept[].key | strings | select(is_positional)] as $moved
| any($kept[]; .key == $method) as $was_whole
| ((if ($entries | map(.interface)) != ($before | map(.interface)) or $dump == "" and any(.[]; .kind != "yaml")
       or ($was_whole or $port_files == null) and ($entries != $before or $moved != [])
    then {($method): ($entries | whole_section($now))} else {} end)
   + (if $affinity == {} then {}
      else {threading: ($now + $plain | section("threading") | objects // {} | edit_threading($affinity))} end)) as $whole
| def is_replaced: . as $key | any($whole | keys[]; . as $name | $key | is_under($name));
  ($plain | with_entries(select(.key | is_replaced | not))) as $single
| (if $whole[$method] then null
   else reduce range($entries | length) as $at ($port_files // {} | map_values(blocks);
     ($entries[$at] | with_entries(.key as $key
        | select(.value != $before[$at][$key] or any($moved[]; is_under("af-packet.\($at).\($key)"))))) as $values
     | if $values == {} then . else .[$entries[$at].interface] |= (. // [] | set_values($values)) end) end) as $ports
| ($kept
   | drop_blocks(. as $key | is_replaced and ($whole | has($key) | not) or any($moved[]; . == $key))
   | set_values($whole) | set_values($single) | mark_measured($measured | split(" "))) as $blocks
| ([$whole | to_entries[] | .key as $name | .value | dotted($name)] | add // {}) as $copied
| ($single + $copied + if $ports and $dump != "" then $entries | dotted($list) | with_entries(select(.value != $now[.key])) else {} end) as $wanted
| [($blocks[].key | strings | select(is_positional | not)),
   ($ports // {} | to_entries[] | "af-packet.\(.key).\(.value[].key | strings)")] as $covered
| {
    yaml: ($blocks | main_text(if $dump == "" then null else $record // {} | renewed($covered; $taken; $their_values | by_name) end)),
    ports: ($ports | if . then map_values(port_text) else . end),
    wanted: $wanted,
    changed: ($wanted | with_entries(select(.value != $now[.key]))),
    whole: ($whole | keys),
    hidden: [$copied | to_entries[] | select(.value == "(hidden)") | .key]
  }
