# The records of `suritune drops`, as the JSON document that its reports are made from.
include "core/records";
include "model/funnel";
include "model/methods";
include "model/spread";
include "diagnose/rank";
include "diagnose/methods";
include "diagnose/verdict";

def stretch:
  {uptime: (.[1] | number_or_null), seconds: (.[2] | number_or_null), packets: (.[3] | count), drops: (.[4] | count),
   percent: percent(.[4]; .[3]), time: (.[5] | or_null)};

# The records of one run, the first of which is `run`.
def run:
  def only($type): first(.[] | select(.[0] == $type)) // null;
  (only("worst") | if . then stretch else . end) as $worst
  | (only("recent") | if . then stretch else . end) as $recent
  | .[0] as $run
  | {instance: $run[1], packets: ($run[6] | count), drops: ($run[7] | count), percent: percent($run[7]; $run[6]),
     worst_percent: $worst.percent, recent_percent: $recent.percent, records: ($run[2] | tonumber),
     uptime: ($run[3] | number_or_null), first_time: ($run[4] | or_null), last_time: ($run[5] | or_null),
     worst: $worst, recent: $recent, spikes: (only("spikes")[1] | tonumber),
     period_seconds: (only("spikes")[2] | number_or_null), intervals: map(select(.[0] == "point") | stretch)};

def runs:
  map(select(.[0] | . == "point" or . == "run" or . == "worst" or . == "recent" or . == "spikes")) as $records
  | [range($records | length) | select($records[.][0] == "run")] + [$records | length]
  | [range(length - 1) as $i | $records[.[$i]:.[$i + 1]] | run];

def judged:
  of_type("judged")[0] | if . then {run: (.[0] | tonumber), later: (.[1] | count), others: (.[2] | tonumber), idle: (.[3] | number_or_null)} else . end;

def limits: of_type("limits")[0] | map(tonumber) | {percent: (.[0] / 1e4), enough: .[1], fewest: .[2]};

# Rows without a date have no span, and diagnose/statistics.sh stands this one in.
def without_unknown_span: swap(" in 999999999 s"; "");

without_unknown_span | records
| . as $records
| of_type("source")[0] as $source
| values_of_type("machine") as $machine
| (map(select(.[0] == "result" or .[0] == "step")) | results) as $results
| ($results | map(select(.id | startswith("drops.")))) as $verdicts
| (of_type("flaw") | map({(.[0]): (.[1] // "")}) | add // {}) as $flaws
| judged as $judged
| (funnel | without_unseen_drops($flaws)) as $funnel
| ($source[0] != "statistics" or any($funnel[]; .seconds)) as $timed
| {
    format: 1,
    source: $source[0],
    file: ($source[1] | or_null),
    host: $machine.host,
    time: $machine.time,
    window: ($machine.window_ms | number_or_null | if . then . / 1000 else . end),
    packets_per_second: (if $timed then $machine.packets_per_second | number_or_null else null end),
    bits_per_second: (if $timed then $machine.bits_per_second | number_or_null else null end),
    capture_method: (of_type("method")[0][0] // (of_type("read-by")[0][0] | values | or_null) // null),
    judged_run: $judged.run,
    outcome: null,
    failed: null,
    damaged: null,
    loss_percent: ($funnel | loss_percent),
    summary: null,
    doubts: null,
    funnel: $funnel,
    causes: null,
    queues: queues,
    workers: workers,
    verdicts: ($verdicts | map({id, subject, verdict, found: (if $timed or is_finding then .found else "" end)})),
    notes: (of_type("note") | map(.[0])),
    runs: runs
  }
| .causes = ($records | ranked($results; $funnel; $records | of_type("port") | map({(.[0]): (.[1] | words)}) | add))
| in_words_of($records | other_method)
| with_verdict($results; $flaws; $judged; $records | limits; $records | of_type("lifetime"); $records | of_type("unread"))
| if .source == "statistics" then .time = .runs[-1].last_time else . end
| del(.funnel[].where, .funnel[].judged_by, .causes[].verdict)
