# The records of `suritune memory`, as its JSON document or as text.
include "core/records";
include "core/terminal";

def named($names): . as $fields | [$names | keys[] | {($names[.]): ($fields[.] | number_or_null)}] | add;

def sums:
  ["rings_bytes", "rings_allocated_bytes", "pools_bytes", "preallocated_bytes", "program_bytes", "fixed_bytes",
   "ceiling_bytes", "rules_bytes", "other_bytes", "peak_bytes"];

# The last field has the capture method's own figures, as NAME=NUMBER.
def interface:
  {name: .[0], rings: (.[1] | tonumber)}
  + ([.[4] | splits(" ") | select(. != "") | split("=") | {(.[0]): (.[1] | tonumber)}] | add)
  + (.[2:] | named(["mapped_bytes", "allocated_bytes"]));

def instance($records):
  .[0] as $name
  | def own($type): $records | of_type($type)[] | select(.[0] == $name) | .[1:];
  {name: $name, version: (.[1] | or_null)}
  + (.[2:] | named(["workers", "resident_bytes", "limit_bytes"] + sums + ["rules"]))
  + {
      interfaces: [own("ring") | interface],
      memcaps: [own("memcap") | {name: .[0]} + (.[1:] | named(["limit_bytes", "preallocated_bytes", "configured_bytes"]))
                | if .configured_bytes then . else del(.configured_bytes) end],
      refusals: [own("refusal")[0]],
      gaps: [own("gap")[0]]
    }
  | .ceiling_bytes = ([.ceiling_bytes, .resident_bytes] | max);

# What the peak is weighed against: the machine, each cgroup, and each node that has pinned workers.
def rooms:
  (select(.ram_bytes) | {bytes: .peak_bytes, room: .ram_bytes, of: "the machine's"}),
  (.instances[] | select((.limit_bytes // 0) > 0) | {bytes: .peak_bytes, room: .limit_bytes, of: "\(.name)'s cgroup limit of"}),
  (select((.nodes | length) > 1) | .nodes[] | select((.ram_bytes // 0) > 0 and .pinned_bytes > 0)
   | {bytes: .pinned_bytes, room: .ram_bytes, of: "NUMA node \(.node)'s", node: true});

def percent: .bytes * 100 / .room;

def fits($fit):
  if any(.instances[]; .refusals != []) or any(rooms; percent > $fit) then false
  elif .ram_bytes == null or any(.instances[]; .gaps != []) then null
  else true end;

def document($fit):
  . as $records
  | of_type("machine")[0] as $machine
  | (of_type("instance") | map(instance($records))) as $instances
  | {format: 1, host: ($machine[0] | or_null), ram_bytes: ($machine[1] | number_or_null)}
    + ([sums[] as $sum | {($sum): ($instances | map(.[$sum]) | if all then add else null end)}] | add)
    + {
        instances: $instances,
        nodes: (of_type("node") | map(named(["node", "ram_bytes", "pinned_bytes"]))),
        notes: (of_type("note") | map(.[0]))
      }
  | .fits = fits($fit);

def amount: if type == "number" then show_bytes else . end | pad_left(12);
def row($name; $first; $second): "  " + ($name | pad(34)) + ($first | amount) + ($second | amount) | sub(" +$"; "");
def paragraph: wrap($width)[];

def instance_lines:
  ("\(.name)\(if .version then " \(.version)" else "" end), \(.workers | counted("worker"))" | paint(1; $colour)),
  row(""; "at start"; "at peak"),
  (.interfaces[]
   | row("\(if .mbuf_bytes then "Huge pages" else "Rings" end) of \(.name)"; .rings * .mapped_bytes; .rings * .allocated_bytes),
     (select(.tpacket) | "    \(.rings) x \(.blocks | counted("block")) of \(.block_bytes | show_bytes), TPACKET v\(.tpacket)")),
  row("Packet pools"; .pools_bytes; .pools_bytes),
  row("Program and threads"; .program_bytes; .program_bytes),
  (.memcaps[]
   | row(.name; .preallocated_bytes;
         if .limit_bytes then [.limit_bytes, .preallocated_bytes] | max else "no limit" end)),
  if .rules_bytes then row("\(.rules // 0 | counted("rule")), twice in a reload"; .rules_bytes; 2 * .rules_bytes)
  else row("Rules"; "unknown"; "unknown") end,
  (select(.other_bytes > 0) | row("Other memory in use"; ""; .other_bytes)),
  row(if .rules_bytes then "Total" else "Total, without rules" end; .fixed_bytes + .rules_bytes; .peak_bytes),
  (select(.resident_bytes) | row("Resident now"; ""; .resident_bytes)),
  (select(.limit_bytes) | row("cgroup limit"; ""; .limit_bytes)),
  "";

def node_lines:
  select((.nodes | length) > 1)
  | if any(.nodes[]; .pinned_bytes > 0) then
      row("Pinned workers' rings and pools"; "use"; "node RAM"),
      (.nodes[] | row("Node \(.node)"; .pinned_bytes; .ram_bytes // "unknown")),
      "All other memory may come from any NUMA node."
    else "No running worker is pinned to a NUMA node, so this memory may come from any node." end,
    "";

def against($fit; $fits; $bounded):
  "\(if .node then "Pinned workers use" elif $bounded then "The peak is" else "The known part of the peak is" end) \(.bytes | show_bytes)"
  + ", which is \(percent | ceil)% of \(.of) \(.room | show_bytes)"
  + if percent > 100 then ": it does not fit." elif percent > $fit then ": too little is left for the system."
    elif $fits then ": it fits." else "." end;

def text($fit):
  .fits as $fits
  | all(.instances[]; .gaps == []) as $bounded
  | (.instances[] | instance_lines),
    node_lines,
    ((.instances[] | "\(.name) would not start: \(.refusals[])."),
     (select(.ram_bytes == null) | "The machine's RAM size could not be read."),
     (rooms | select((.node | not) or percent > $fit) | against($fit; $fits; $bounded)),
     (.instances[] | "The peak of \(.name) may be higher: \(.gaps[])."),
     (select(.rings_allocated_bytes > .rings_bytes)
      | "A block-size that is not a power of two wastes \(.rings_allocated_bytes - .rings_bytes | show_bytes), even without traffic."),
     "Protocol state and datasets have no memcap. This report counts them only after they appear in the resident size.",
     .notes[]
     | paragraph);

records
| (of_type("machine")[0][2] | tonumber) as $fit
| document($fit)
| if $format == "json" then . else text($fit) end
