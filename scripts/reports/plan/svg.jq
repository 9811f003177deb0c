# The picture of `suritune plan`, from $plans[0] and a record for each CPU.
include "core/records";
include "core/terminal";
include "reports/picture";

def roles: {
  H: (looks.grey + {name: "housekeeping"}),
  W: (looks.blue + {name: "worker"}),
  Q: (looks.green + {name: "worker with its queue's interrupt"}),
  I: (looks.amber + {name: "capture interrupt"}),
  R: (looks.pink + {name: "reserved"}),
  S: (looks.pale + {name: "shared by unpinned workers and all else"}),
  U: (looks.white + {name: "unused"})};

def details:
  [(.queues | counted("queue")), .cluster_type // .capture_method,
   (.threads | counted("worker")) + (.worker_cpus | if . == [] then ", not pinned" else " on \(cpu_ranges)" end),
   (select(.irq_cpus - .worker_cpus != []) | "interrupt on \(.irq_cpus | cpu_ranges)")];

$plans[0] as $plan
| ($plan | {H: .housekeeping, R: .reserved, W: [.interfaces[].worker_cpus[]], I: [.interfaces[].irq_cpus[]]}
   | map_values(marks)) as $in
| ($plan.interfaces | users(.worker_cpus + .irq_cpus)) as $ports
| {title: ($plan | "Plan" + (if (.host // "") == "" then "" else " for \(.host)" end) + ": \(.profile)"),
   roles: roles, isolated: $plan.isolated, cards: ($plan.interfaces | map(.details = details)),
   cpus: (records | cpus | map((.cpu | tostring) as $cpu | . + {
     ports: $ports[$cpu],
     role: (if $in.W[$cpu] then (if $in.I[$cpu] then "Q" else "W" end) elif $in.I[$cpu] then "I"
            elif $in.R[$cpu] then "R" elif $in.W == {} then "S" elif $in.H[$cpu] then "H" else "U" end)}))}
| picture(960)
