# From tune's records, as one string, to what it recommends and to its result. $values is the configuration.
include "core/records";
include "parse/output-keys";
include "tune/decide";

def percent: "\(. * 1000 | round / 10)%";

def from_candidate_record:
  (.[14] | split(" ")) as $standing
  | {name: .[1], title: .[4], trade_off: (.[2] == "trade-off"), settings: {}, positional: {}, environment: {},
     filter: (.[7] | or_null), add_rules: (.[8] | lines), disable_sids: [.[9] | number_or_null | values],
     speedup: (.[11] | number_or_null), spread: (.[12] | number_or_null), repeats: (.[13] | number_or_null // 0),
     memory_bytes: (.[15] | number_or_null), borderline: any($standing[]; . == "borderline"),
     alerts_lost: 0, lost_signatures: [], logs_changed: [], gives_up: null, note: null,
     inner: {groups: (.[3] | split(" ")), skipped: (.[6] | or_null), failed: (.[10] | or_null), gain: any($standing[]; . == "gain")}}
  + {(if .[2] == "trade-off" then "gives_up" else "note" end): (.[5] | or_null)};

def add_record($record):
  if $record[0] == "set" then .settings[$record[1]] = $record[2]
  elif $record[0] == "env" then .environment[$record[1]] = $record[2]
  elif $record[0] == "log" then .logs_changed += [{type: $record[2], baseline: ($record[3] | tonumber), records: ($record[4] | tonumber)}]
  else ($record[3] | split(":") | map(tonumber)) as [$gid, $sid]
    | .lost_signatures += [{gid: $gid, sid: $sid, signature: $record[4], alerts: ($record[2] | tonumber)}] end;

def why_not:
  if .inner.failed then "\(.inner.failed | rtrimstr("."))."
  elif .speedup == null then "It was not tried."
  elif .alerts_lost > 0 then "It loses \(.alerts_lost) of the baseline's alerts."
  elif .logs_changed != [] and (.trade_off | not) then "It changes the number of \(.logs_changed | map(.type) | join(", ")) records."
  elif .inner.gain then null
  elif .repeats < 3 and .speedup - 1 < floor_gain then "It showed no gain of \(floor_gain | percent), so it was not measured further."
  elif 1 - .speedup > .spread then "It is slower."
  elif .speedup - 1 <= .spread then "Its difference is within the noise."
  elif .speedup - 1 >= floor_gain then "The budget ended before it was measured three times."
  else "It gains less than \(floor_gain | percent), which is too little to count." end;

def candidates($values):
  reduce records[] as $record ([];
    if $record[0] == "candidate" then . + [$record | from_candidate_record]
    elif length > 0 then .[length - 1] |= add_record($record)
    else . end)
  | map(.settings |= (to_entries | sort_by(.key) | from_entries) | .positional = (.settings | with_positions($values))
      | .lost_signatures |= sort_by(-.alerts, .sid) | .logs_changed |= sort_by(.type)
      | .alerts_lost = (.lost_signatures | map(.alerts) | add // 0)
      | .why_not = why_not);

# Of rivals that are about as fast, a second run must choose the same. So the earliest stands, unless one is clearly faster.
def best: (map(.speedup) | max) as $most | map(select(.speedup * (1 + floor_gain) >= $most))[0];

def rivals($other): .name == $other.name or .inner.groups - $other.inner.groups != .inner.groups;

def winners:
  def names: if length == 0 then empty else best as $best | $best.name, (map(select(rivals($best) | not)) | names) end;
  map(select(.why_not == null and (.trade_off | not) and .name != "together"))
  | [names] as $names
  | map(select(.name as $name | any($names[]; . == $name)));

# The winners count as a set only if it was measured, passed the guard, and is no worse than the best of them alone.
def chosen($set):
  if length == 0 then null
  elif length > 1 and $set.why_not == null and $set.speedup + $set.spread >= best.speedup then $set + {names: map(.name)}
  else best | .names = [.name] end;

def with_recommendations($winners; $together; $set):
  .name as $name | . as $own
  | if .why_not or .trade_off or any($together.names[]?; . == $name) then .
    elif any($winners[]; .name == $name) then
      .why_not = "It gains alone, but only \($together.names[0]) is recommended. "
        + if $set.speedup == null and $set.inner.failed == null then "The budget ended before the winners were tried together."
          else "The winners were tried together, as one candidate. \($set.why_not // "It is slower than the best of them.")" end
    else .why_not = "\(first($winners[] | select(rivals($own))).name) takes its place, and gains about as much or more." end
  | .recommended = (.why_not == null);

def baseline($logs):
  (.[4] | number_or_null) as $cpu
  | {packets: (.[0] | tonumber), bytes: (.[1] | tonumber), seconds: (.[2] | tonumber), alerts: (.[3] | number_or_null),
     cpu_seconds: $cpu, cpu_per_packet: (if $cpu then $cpu / (.[0] | tonumber) else null end),
     memory_bytes: (.[5] | number_or_null), suricata_version: .[6], cpu_model: (.[7] | or_null),
     logs: ($logs | lines | map(split("\t") | select(length == 3) | {type: .[0], records: (.[1] | tonumber), bytes: (.[2] | tonumber)})
       | sort_by(-.bytes))};

def document($values; $capture; $costs; $logs):
  records as $records
  | ($records | of_type("run")[0]) as $run
  | candidates($values) | .[-1] as $set | .[:-1]
  | winners as $winners | ($winners | chosen($set)) as $together
  | def was_tried: .speedup or .inner.failed;
    {
      format: 1, kind: "tune", time: (now | todate), host: $run[0], budget: ($run[1] | tonumber), elapsed: ($run[2] | tonumber),
      config: $run[3], rules: ($run[4] | tonumber), capture: $capture,
      baseline: ($records | of_type("baseline")[0] | baseline($logs)),
      noise: ($run[5] | number_or_null), floor: floor_gain, judged: ($run[6] == "true"),
      notes: [($records | of_type("note")[][0]),
        ($run[5] | number_or_null | select(. > floor_gain)
          | "The baseline differs from itself by \(percent), which hides smaller gains. A longer capture or a quieter machine would show them.")],
      costs: ({stages: [], protocols: [], flows: [], rules: []} + $costs),
      candidates: map(select(was_tried) | with_recommendations($winners; $together; $set) | del(.inner)),
      together: ($together | if . then {names, settings, positional, environment, speedup, spread, alerts_lost} else . end),
      speedup: ($together.speedup // 1), spread: ($together.spread // 0),
      untried: map(select(was_tried or .inner.skipped | not) | {name, title, trade_off}),
      skipped: map(select(.inner.skipped) | {name, title, why: .inner.skipped})
    };
