# The report of softirq.bt.

# From this share of a CPU, a burst finds no time to spare.
BEGIN { BUSY_PERCENT = 80; last = -1 }

MAP ~ /_ns$/ { NS[MAP, KEY] = VALUE }
MAP == "polls" { PORTS[FIRST] = PORTS[FIRST] SUBSEP REST }
MAP ~ /polls$|^packets$/ { POLL[MAP, FIRST, REST] = VALUE }
MAP == "receive_ns" || MAP == "polls" { SEEN[FIRST] = 1; if (FIRST + 0 > last) last = FIRST + 0 }

END {
  if (last < 0) {
    printf "No CPU received a packet in %d s.\n", SECONDS
    exit
  }
  printf "%4s %9s %10s %7s  %-15s %10s %7s %10s\n", "CPU", "receiving", "longest", "other", "port", "packets/s", "batch", "full polls"
  for (cpu = 0; cpu <= last; cpu++) {
    if (!(cpu in SEEN)) continue
    share = percent_of_run(NS["receive_ns", cpu])
    if (share >= BUSY_PERCENT) busy = busy " " cpu
    start = sprintf("%4d %8.1f%% %7.0f us %6.1f%%", cpu, share, NS["longest_ns", cpu] / 1000, percent_of_run(NS["other_ns", cpu]))
    count = split(PORTS[cpu], ports, SUBSEP)
    if (!count) print start
    for (i = 2; i <= count; i++) {
      polls = POLL["polls", cpu, ports[i]]
      packets = POLL["packets", cpu, ports[i]]
      # The backlog, which serves RPS, veth and the loopback, belongs to no port.
      printf "%-33s  %-15s %10.0f %7.1f %9.1f%%\n", i == 2 ? start : "", ports[i] == "" ? "(backlog)" : ports[i],
        packets / SECONDS, packets / polls, 100 * POLL["full_polls", cpu, ports[i]] / polls
    }
  }
  if (busy) printf "\nReceiving took %d%% or more of CPU%s: distribute the load over more queues.\n", BUSY_PERCENT, busy
  else printf "\nReceiving took under %d%% of each CPU, on average over %d s.\n", BUSY_PERCENT, SECONDS
}
