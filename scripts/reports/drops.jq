# The records of `suritune drops`, as the JSON document that its reports are made from.
include "records";
include "drops-funnel";
include "drops-causes";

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

def summary:
  (.funnel | map(select(.lost != null))) as $seen
  | ($seen | map(select(.lost != 0)) | max_by(.percent)) as $worst
  | (.funnel[] | select(.stage == "capture-ring")) as $ring
  | if $worst then
      "\(if $ring.lost == null then "At least " else "" end)\(.loss_percent | show_percent) of packets were lost, "
      + "\(if ($seen | map(select(.lost != 0)) | length) > 1 then "most of them" else "all" end) \($worst.where)."
    elif $seen != [] and all(.funnel[]; (.packets_in // 0) == 0) then "There was no traffic, so nothing shows whether packets would be lost."
    elif $ring.lost == null then "Loss cannot be told: \($ring.unseen)."
    elif $ring.packets_in == 0 then "Suricata counted no traffic."
    elif .causes[0].cause | . == "past-overflow" or . == "periodic" then "No packet was lost in this window, but some were before it."
    elif .causes != [] then "No stage that can be seen counts a loss, but a fault was found that can cost alerts."
    else "No packet was lost at the stages that can be seen." end;

# Rows without a date have no span, and lib/drops/input.sh stands this one in.
def without_unknown_span: swap(" in 999999999 s"; "");

without_unknown_span | records
| . as $records
| of_type("source")[0] as $source
| values_of_type("machine") as $machine
| (map(select(.[0] == "result" or .[0] == "step")) | results) as $results
| ($results | map(select(.id | startswith("drops.")))) as $verdicts
| funnel as $funnel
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
    failed: any($results[]; .verdict == "fail"),
    loss_percent: ($funnel | loss_percent),
    summary: null,
    funnel: $funnel,
    causes: null,
    queues: queues,
    workers: workers,
    verdicts: ($verdicts | map({id, subject, verdict, found: (if $timed or is_finding then .found else "" end)})),
    notes: (of_type("note") | map(.[0])),
    runs: runs
  }
| .causes = causes($results; $records | of_type("symptom"); $records | of_type("port") | map({(.[0]): (.[1] | words)}) | add)
| .summary = summary
| if .source == "statistics" then .time = .runs[-1].last_time else . end
| .funnel |= map(del(.where))
