# The packets and the load of each queue and each worker, from the records of model/funnel.sh.
include "core/records";

def numbers: words | map(tonumber? // null);

def queues:
  (of_type("softirq") | map({(.[0]): (.[1] | tonumber)}) | add) as $softirq
  | [of_type("queues")[]
     | (.[3] | numbers) as $packets | (.[4] | words) as $cpus
     | range([($packets | length), (.[2] | number_or_null | values)] | min) as $queue
     | ($cpus[$queue] | tonumber? // null) as $cpu
     | {port: .[0], queue: $queue, packets: $packets[$queue], seconds: (.[1] | number_or_null), cpu: $cpu,
        softirq_percent: (if $cpu then $softirq["\($cpu)"] // 0 else null end)}];

# The kernel cuts a thread's name short, so the two lists meet at W#01 and at the place among its namesakes.
def keyed:
  reduce .[] as $thread ({seen: {}, all: {}};
    ($thread.name | split("-")[0] | split("~")[0]) as $stem
    | .seen[$stem] += 1 | .all["\(.seen[$stem]) \($stem)"] = $thread)
  | .all;

def workers:
  [of_type("workers")[]
   | ([(.[2] | words), (.[3, 4] | numbers)] | transpose | map({name: .[0], packets: .[1], drops: .[2]})) as $counted
   | ([(.[5] | words), (.[6, 7] | numbers)] | transpose
      | map(select(.[0]) | {name: .[0], busy_percent: .[1], waiting_percent: .[2]})) as $timed
   | {capture: .[0], name: null, packets: null, drops: null, seconds: (.[1] | number_or_null), busy_percent: null,
      waiting_percent: null}
     + (($timed | keyed) * ($counted | keyed) | to_entries | sort_by(.key | [.[:1], length, .])[].value)];
