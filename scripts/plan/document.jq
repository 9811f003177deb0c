# The records of a plan, as the JSON document of `suritune plan`.
include "core/records";
include "audit/site";
include "plan/capacity";

def same_setting($other):
  .kind == $other.kind and .target == $other.target and ((.values | keys) as $keys | $keys - ($other.values | keys) != $keys);

# Interrupts and hash tables are planned for the number of queues to come.
def depends_on($other): $other.kind == "channels" and .target == $other.target and .layout;

# Why a result has steps. These are the cases of `wants_fix` in audit/judge.sh.
def grounds($layout):
  if is_finding then {asked_by: "finding", reason: .found}
  elif .verdict == "asked" then {asked_by: "option", reason: .found}
  elif .layout and $layout.replaced != "" then {asked_by: "layout", reason: "part of the new layout, as \($layout.fault)"}
  elif .fixed_by == "on request" then {asked_by: "option", reason: "named by --only"}
  else {asked_by: "assumption", reason: "its setting cannot be read, so that of a fresh install was assumed"} end;

# A card refuses a key of the wrong length, so where that is not known the command asks the card.
def with_key_left_open:
  .values.hkey as $key | .target as $port
  | .commands[] |= swap($key; "\"$(ethtool -x \($port) | sed -n '/^RSS hash key/ { n; s/..:../6d:5a/gp; }')\"")
  | .values.hkey = "6d:5a:...";

def layout_conflict($site; $profile):
  "\($site.name): line \(.waiver.line): \(.waiver | waiver_name) is waived, and the new \($profile) layout needs its change";

($only | split(" ")) as $names
| def named: .id as $id | any($names[]; . == $id);
  def selected: (.id | split(".")[0]) as $chapter | $names == [] or .verdict == "asked" or named or any($names[]; . == $chapter);
  records
| site as $site
| def taken: .id as $id | any($site.settings["trade-offs"] // "" | split(" ")[]; . == $id);
  def applies: (.fixed_by | startswith("apply")) or named or taken;
  .
| values_of_type("machine") as $machine
| values_of_type("layout") as $layout
| (of_type("unsized-key") | map(.[0])) as $unsized
| (results | map(.waiver = waiver_in($site))) as $results
# Half a profile is worse than none: one step of a new layout brings the others.
| ($layout.replaced != "" and any($results[]; selected and .layout and .steps != [] and .waiver == null)) as $whole_layout
| ($results | map(select(selected or ($whole_layout and .layout)))) as $chosen
# What a waived recommendation would have set is left alone, whichever other one wants it too.
| [$results[] | select(.waiver) | {waiver} + .steps[]] as $kept
| [$chosen[] | select(applies) | {id, subject, layout, waiver} + grounds($layout) + .steps[]
   | . as $step | .waiver //= ($kept | map(. as $other | select($step | same_setting($other) or depends_on($other))) | .[0].waiver)] as $wanted
| [$wanted[] | select(.waiver)] as $held
| [$held[] | select($whole_layout and .layout)] as $conflicts
| if $conflicts != [] then $conflicts[0] | layout_conflict($site; $machine.profile) else {
    format: 1,
    host: $machine.host,
    profile: $machine.profile,
    reason: $machine.profile_reason,
    new_layout: $whole_layout,
    housekeeping: ($layout.housekeeping | cpu_list),
    isolated: ($layout.isolated | cpu_list),
    tickless: ($layout.tickless | cpu_list),
    reserved: ($layout.reserved | cpu_list),
    interfaces: (of_type("interface") | map({
      name: .[0], node: (.[1] | number_or_null), queues: (.[2] | tonumber), irq_cpus: (.[3] | cpu_list),
      worker_cpus: (.[4] | cpu_list), threads: (.[5] | tonumber), cluster_type: (.[6] | or_null), capture: .[7], capture_method: .[13],
      rate: (.[8] | tonumber), suricata_version: (.[9] | number_or_null),
      ring: (.[10] | number_or_null), rx_usecs: (.[11] | number_or_null), adaptive: {on: true, off: false}[.[12]]})),
    memory: (of_type("budget")[0] | if . then map(tonumber)
      | {ceiling_bytes: .[0], ram_bytes: .[1], raised_within_percent: .[2], fits_within_percent: .[3]} else . end),
    sizing: sizing($figures; values_of_type("option").tuned // "null" | fromjson),
    options: values_of_type("option"),
    made_for: values_of_type("state"),
    site: $site.name,
    site_settings: $site.settings,
    waivers: [$site.waivers[] | select(.expired) | {id, port, reason, expires, line, state: "expired"}],
    held_back: ([$held[], ($chosen[] | select(.waiver and is_finding))]
      | map({id, subject, waiver: (.waiver | {id, port, reason, expires})}) | distinct),
    notes: (of_type("note") | map(.[0])
      + [select($whole_layout and $names != []) | "A layout changes whole, so its other steps are included."]),
    # Where two recommendations want the same keys, the first stands.
    steps: ([$wanted[] | select(.waiver == null) | del(.waiver)
        | if .values.hkey and [.target] - $unsized == [] then with_key_left_open else . end]
      | reduce .[] as $step ([];
          if ($step.values | keys) - [.[] | select(.kind == $step.kind and .target == $step.target) | .values | keys[]] == []
          then . else . + [$step] end)
      | sort_by(.order)),
    operator: [$chosen[] | select(is_finding and .waiver == null and ((applies and .steps != []) | not))
      | {id, subject, verdict, title, found, fix: fix_text}]
  }
| .notes += [site_notes]
# A port is described as it will be.
| .steps as $steps
| .interfaces[] |= (
    .name as $name | ([$steps[] | select(.target == $name) | {(.kind): .values}] | add) as $set
    | .ring = ($set.ring.rx // .ring | if . then tonumber else . end)
    | .rx_usecs = ($set.coalesce["rx-usecs"] // .rx_usecs | if . then tonumber else . end)
    | .adaptive = (if $set.coalesce["adaptive-rx"] then false else .adaptive end))
  end
