# Where workers and interrupts are now, from the records of reports/check/html.sh, as picture.jq takes it.
include "core/records";
include "core/terminal";
include "reports/picture";

def roles: {
  W: (looks.blue + {name: "pinned worker"}),
  WI: (looks.green + {name: "pinned worker and interrupt"}),
  I: (looks.amber + {name: "capture interrupt"}),
  S: (looks.pale + {name: "unpinned workers may run here"}),
  SI: (looks.pink + {name: "unpinned workers and interrupt"}),
  N: (looks.grey + {name: "no worker or interrupt found"})};

def details:
  [(.queues | values | counted("queue")), (.cluster_type | values),
   if .workers == [] then "no workers found"
   else (.threads | counted("worker")) + (if .pinned then " pinned to " else ", not pinned, on " end) + (.workers | cpu_ranges) end,
   (.interrupts | if . == [] then "the CPUs of its interrupts are unknown" else "interrupts on \(cpu_ranges)" end)];

def running_layout:
  (of_type("card") | map({
     name: .[0], capture: .[1], node: (.[2] | number_or_null), queues: (.[3] | number_or_null), cluster_type: (.[4] | or_null),
     threads: (.[5] | tonumber), pinned: (.[6] == "yes"), workers: (.[7] | cpu_list), interrupts: (.[8] | cpu_list)})) as $cards
  | ($cards | {W: [.[] | select(.pinned).workers[]], S: [.[].workers[]], I: [.[].interrupts[]]} | map_values(marks)) as $in
  | ($cards | users(.workers + .interrupts)) as $ports
  | {title: "Current layout, as the audit found it", roles: roles, isolated: (of_type("isolated")[0][0] | if . then cpu_list else . end),
     # A port with two readers is one card.
     cards: ($cards | map(.details = details) | group_by(.name) | map(.[0] + {details: (map(.details[]) | distinct)})),
     cpus: (cpus | map((.cpu | tostring) as $cpu | . + {
       ports: ($ports[$cpu] | if . then unique else . end),
       role: ((if $in.W[$cpu] then "W" elif $in.S[$cpu] then "S" else "" end) + (if $in.I[$cpu] then "I" else "" end)
              | if . == "" then "N" else . end)}))};
