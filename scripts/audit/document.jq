# The records of an audit, as the JSON document of `suritune check`.
include "core/records";
include "audit/site";
include "model/funnel";

# Follows causes to their root. A warning never hides a failure.
def root_cause($findings; $seen):
  . as $result
  | [.causes[] as $id | $findings[]
     | select(.id == $id and (.verdict == "fail" or $result.verdict != "fail"))][0]
  | if . == null then null
    elif .id as $id | any($seen[]; . == $id) then false
    else .id as $id | root_cause($findings; $seen + [$id]) | if . == null then $id else . end
    end;

# A waived result has no fix, so nothing that follows the document changes its setting.
def waive($site):
  (if can_be_waived then waiver_in($site) else null end) as $waiver
  | if $waiver == null then .
    else .waiver = ($waiver | {reason, expires}) + {verdict} | .waiver_line = $waiver.line
      | .verdict = "waived" | .steps = [] | .advice = [] | .causes = [] end;

# A waiver is called unused only by an audit that would have used it.
def waiver_states($results):
  ($results | map(.id)) as $judged
  | map(.line as $line | (.ids - $judged) as $left_out | select($left_out != .ids)
        | {id, port, reason, expires, line,
           state: (if .expired then "expired" elif any($results[]; .waiver_line == $line) then "used" else "unused" end)}
          + (if .ids == [.id] then {} else {ids} end)
        | select(.state != "unused" or ($narrowed == "" and $left_out == [])));

def rules_by_instance:
  of_type("rules") | map({(.[0]): ((.[1:6] | map(number_or_null)) as [$loaded, $failed, $skipped, $written, $since]
    | {loaded: $loaded, failed: $failed, skipped: $skipped, written_age: $written, loaded_age: $since,
       too_old: {yes: true, no: false}[.[6]], reload_overdue: {yes: true, no: false}[.[7]]})}) | add // {};

records
| rules_by_instance as $rules
| site as $site
| values_of_type("machine") as $machine
| (of_type("suricata") | map({name: .[0], pid: (.[1] | number_or_null), version: (.[2] | or_null), rules: $rules[.[0]]})) as $instances
| ($stages | records | funnel) as $funnel
| (results | map(waive($site))) as $results
| ($results | map(select(is_finding))) as $findings
| {
    format: 1,
    host: $machine.host,
    time: $machine.time,
    versions: {suritune: $machine.version, kernel: $machine.kernel, suricata: $instances[0].version},
    window: ($machine.window_ms | number_or_null | if . then . / 1000 else . end),
    packets_per_second: ($machine.packets_per_second | number_or_null),
    bits_per_second: ($machine.bits_per_second | number_or_null),
    worker_load_percent: (of_type("worker-load") | map(.[0] | tonumber) | max),
    past_loss_percent: (of_type("past-loss") | map(percent(.[0]; .[1])) | max),
    loss_percent: ($funnel | loss_percent),
    lost_packets: ($funnel | if loss_percent then lost_packets else null end),
    profile: $machine.profile,
    profile_reason: $machine.profile_reason,
    instances: $instances,
    ports: (of_type("port") | map({
      name: .[0], driver: (.[1] | or_null), node: (.[2] | number_or_null), queues: (.[3] | number_or_null),
      speed: (.[4] | number_or_null), bond: (.[5] | or_null)})),
    notes: (of_type("note") | map(.[0])),
    site: $site.name,
    site_settings: $site.settings,
    site_names: $site.entries,
    waivers: ($site.waivers | waiver_states($results)),
    strict: ($strict != ""),
    failed: any($results[]; fails($strict != "")),
    results: ($results | map(
      {id, subject, verdict, found, expected, source, fix: fix_text,
       title, level, nature, fixed_by, steps, advice}
      + (if .waiver then {waiver} else {} end)
      + (root_cause($findings; [.id]) | if . then {caused_by: .} else {} end)))
  }
