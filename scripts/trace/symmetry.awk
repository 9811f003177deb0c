# The report of symmetry.bt.

# A random key keeps this many flows whole on two queues once in a million times.
BEGIN { LEAST_FLOWS = 20; last = -1 }

function arrived(queue, cpu) {
  if (!(queue in FLOWS)) { FLOWS[queue] = 0; queues++ }
  if (queue + 0 > last) last = queue + 0
  if (cpu + 0 > last_cpu) last_cpu = cpu + 0
  ON[queue, cpu] = 1
}

function cpus_of(queue,    cpu, list) {
  for (cpu = 0; cpu <= last_cpu; cpu++) if ((queue, cpu) in ON) list = list (list == "" ? "" : ",") cpu
  return list
}

function verdict(port) {
  if (!packets) return "No result: no packet arrived on " port ". For a bond or a VLAN, name the NIC's own interface."
  if (!flows) return "No result: no TCP or UDP flow was seen in both directions. The traffic may be one-way, or a tunnel."
  if (split_flows) return "NOT SYMMETRIC: " split_flows " of " flows " flows had their two directions on different queues.\n" \
    "See 'suritune explain nic.rss-key', and nic.flow-director if they are few."
  if (flows < LEAST_FLOWS) return "No result: only " flows " flows were seen in both directions; trace for longer."
  if (queues == 1) return "One queue: all " flows " flows arrived on it, so none was split, and the hash was not tested."
  return "SYMMETRIC: each of " flows " flows had both directions on one queue, over " queues " queues."
}

/^split: / { examples = examples "  " substr($0, 8) "\n" }
MAP == "packets" { packets = VALUE }

MAP == "flows" {
  split(KEY, place, ", ")
  arrived(place[1], place[2])
  arrived(place[3], place[4])
  flows += VALUE
  FLOWS[place[1]] += VALUE
  if (place[1] != place[3]) { SPLIT[place[1]] += VALUE; split_flows += VALUE }
  else if (place[2] != place[4]) moved += VALUE
}

END {
  if (flows) {
    printf "%5s %7s %17s %20s  %s\n", "queue", "flows", "reply on the same", "reply on another", "CPUs"
    for (queue = 0; queue <= last; queue++) {
      if (queue in FLOWS) printf "%5d %7d %17d %20d  %s\n", queue, FLOWS[queue], FLOWS[queue] - SPLIT[queue], SPLIT[queue], cpus_of(queue)
    }
    print ""
  }
  if (examples) print "Some of the split flows\n" examples
  print verdict(ENVIRON["PORT"])
  if (moved) print moved " flows kept their queue but changed CPU: its interrupt moves, or RPS is on."
}
