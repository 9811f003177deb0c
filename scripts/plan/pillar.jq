# The edits of a plan as Security Onion 2.4's pillar. Its salt/suricata/map.jinja merges `suricata.config` over its
# defaults. There af-packet is one entry, and the CPU sets, the outputs and EVE's types are maps instead of lists.

# map.jinja copies only these keys into the entry.
def entry_keys: [
  "cluster-id", "cluster-type", "defrag", "use-mmap", "mmap-locked", "threads", "tpacket-v3", "ring-size", "block-size",
  "block-timeout", "use-emergency-flush", "buffer-size", "disable-promisc", "checksum-checks"];

# Salt would read a bare yes as true, and 010 as 8.
def scalar: if test("^(0|[1-9][0-9]{0,14})$") then . else tojson end;

def yaml_lines:
  to_entries[] | .key as $key | .value
  | if type == "object" then "\($key):", "  " + yaml_lines
    elif type == "array" then "\($key): [\(map(tojson) | join(", "))]"
    else "\($key): \(scalar)" end;

def cpu_set($name): {path: ["threading", "cpu-affinity", $name, "cpu"], value: split(",")};

def settings:
  .kind as $kind | .values | to_entries[] | .key as $key | .value | tostring
  | if $kind == "yaml" then
      {path: ($key | split(".") | if .[0] == "outputs" then map(select(test("^[0-9]+$") | not)) else . end), value: .}
      | if any(.path[]; test("^[0-9]+$")) then {left_out: $key} else . end
    elif $kind == "af-packet" then
      if any(entry_keys[]; . == $key) then {path: ["af-packet", $key], value: .} else {left_out: "af-packet's \($key): \(.)"} end
    elif $kind != "cpu-affinity" then {left_out: "\($kind)'s \($key): \(.)"}
    elif $key == "management" then cpu_set("management-cpu-set")
    elif $key | startswith("workers") then cpu_set("worker-cpu-set"), {path: ["threading", "set-cpu-affinity"], value: "yes"}
    else empty end;

[.[] | select(.kind == ("yaml", "af-packet", "af-xdp", "dpdk", "cpu-affinity")) | settings] as $settings
| "# Merge this into /opt/so/saltstack/local/pillar/minions/adv_MINION.sls on the manager.",
  "# Then, on the sensor, run so-suricata-restart, and at once 'suritune apply' for the NICs and the CPUs.",
  ($settings[].left_out | values | "# Left out, as Security Onion has no place for it: \(gsub("[^ -~]"; "?"))"),
  # Where two steps want one key, the first stands.
  ($settings | map(select(.path)) | if . == [] then "# There is nothing to set."
   else . as $all | {suricata: {config: (reduce ($all[], ($all | reverse[])) as $item ({}; setpath($item.path; $item.value)))}} | yaml_lines end)
