# What was read twice. A count is growth in the window; a rate is over its own source's span.
# MACHINE
#   packets_per_second, bits_per_second    on the ports judged, else as Suricata counts them
#   losing, lost_lately           yes or no: too much local loss in the window; in the day before it
#   softnet_processed, softnet_dropped, softnet_squeezed    summed over CPUs
#   softnet_dropped_cpus, softnet_squeezed_cpus, softnet_squeezed_most    where, and the most on one CPU
#   softnet_total_processed, softnet_total_dropped, softnet_total_squeezed    since boot
#   netdev_max_backlog, netdev_budget, netdev_budget_usecs
#   swap_in, swap_out             pages
#   steal_percent                 of the time that the CPUs wanted to run
#   busy_tasks                    the threads that ran most, as PID:TID:LAST-CPU:PERCENT:NAME
#   cache                         counted or unsupported: what perf made of the L3 cache's events
# CPU_BUSY, CPU_SOFTIRQ, CPU_STEAL    by CPU, in percent; absent is 0
# CPU_L3_LOADS, CPU_L3_MISSES         by CPU
# PORT
#   traffic_packets, traffic_sent, traffic_pps, traffic_bps
#   lost_host, lost_card, lost_oversize, lost_errors    absent where the driver cannot say
#   lost_KIND_by                  the counters that say so
#   queue_packets                 a list, by queue
# COUNTER, for each Suricata
#   seen, window                  yes: there is one reading; there are two, and the second is fresh
#   state                         running, paused, restarted, stale (no refresh when one was due),
#                                 waiting (none was due) or silent (no statistics)
#   source, interval, span        where they were read; seconds between refreshes; between the readings
#   NAME, now/NAME                a counter's growth (tcp.syn), and its last value; has_counters says if absent is 0
#   sparse, unmeasured/NAME       yes: the reading is whole, and leaves zeros out; only the second has this counter
#   lost/CAUSE, by/CAUSE          for a cause of data/suricata-counters.tsv: its loss; the counters that grew, most first
#   unseen/CAUSE                  why that loss is absent, or is only the part that was seen
#   counter/CAUSE, ever/CAUSE     its first counter; the largest total of any since the start
#   used/CAUSE                    its gauge, at the higher of the two readings
#   disks                         the devices of the files that it writes; each has LOG_DISK INSTANCE/DEVICE
#   disks_deleted, disks_unread   the deleted files that still grow; how many files could not be measured
#   past_packets, past_drops, past_span, past_age    the worst interval in the last day
#   past_restarted                yes where that was before a restart, at a load that this run has not yet carried
#   quota_periods, quota_throttled    its cgroup's scheduling periods, and those cut short
# LOG_DISK
#   files, size, free, free_inodes    names; bytes; the last is absent where the file system has no fixed number
#   reserve                       more bytes that Suricata may use, as root
#   filling, writing              bytes a second by which free space fell, and by which Suricata's files grew
# CAPTURE
#   traffic_packets, traffic_drops, traffic_pps, traffic_bps
#   traffic_shared                yes where the first two are those of all its Suricata's captures
#   share_names, share_packets, share_drops    lists, by thread, where the statistics have threads
#   share_syn, share_synack       the TCP handshakes of those threads, summed
#   share_dropped_ever            their drops since the start
#   share_stuck                   the threads that have stopped polling, and so report no drops
#   swamped                       yes where that is because a worker never gets to the end of its ring
#   load_busy, load_waiting       lists in the order of worker_tids: percent on a CPU, and queued for one
#   load_faults                   its workers' page faults that went to disk
import core/shares

declare -gA CPU_BUSY=() CPU_SOFTIRQ=() CPU_STEAL=() CPU_L3_LOADS=() CPU_L3_MISSES=()

facts_counters() {
  local subjects
  MACHINE[gap_softnet]='the snapshot lacks two readings of /proc/net/softnet_stat; audit the sensor itself'
  [[ -d $SNAPSHOT/commands/counters || -f $SNAPSHOT/proc/net/softnet_stat ]] || return 0
  list_counter_subjects
  SUBJECTS=$subjects WINDOW_MS=${MACHINE[window_ms]-} FEWEST_EVENTS=$FEWEST_EVENTS RINGS_BACKING_UP=${MACHINE[rings_backing_up]-} \
    parse_with facts/counters -f "$SCRIPTS/core/digits.awk" -f "$SCRIPTS/core/shares.awk" \
    -f "$SCRIPTS/facts/drivers.awk" -f "$SCRIPTS/facts/counters-kernel.awk" -f "$SCRIPTS/facts/counters-ports.awk" \
    -f "$SCRIPTS/facts/counters-suricata.awk" -f "$SCRIPTS/facts/counters-loss.awk" -f "$SCRIPTS/facts/counters-logs.awk" \
    -f "$SCRIPTS/parse/stats/time.awk" -f "$SCRIPTS/facts/counters-past.awk"
  sum_traffic
  use_port ''
}

# Tells the parser, in `subjects`, what earlier stages found.
list_counter_subjects() {
  local name things
  subjects=
  names things PORT
  for name in "${things[@]}"; do
    use PORT "$name"
    subjects+=port$'\t'$name$'\t'${PORT[driver]-}$'\n'
  done
  read -ra things <<<"${MACHINE[suricatas]-}"
  for name in "${things[@]}"; do
    use_suricata "$name"
    subjects+=suricata$'\t'$name$'\t'${SURICATA[pid]-}$'\t'${SURICATA[captures]-}$'\t'${CONFIG['stats.decoder-events']-}$'\n'
  done
  names things CAPTURE
  for name in "${things[@]}"; do
    use CAPTURE "$name"
    subjects+=capture$'\t'$name$'\t'${CAPTURE[suricata]-}$'\t'${CAPTURE[interface]-}$'\t'${CAPTURE[worker_tids]-}$'\n'
  done
}

sum_traffic() {
  local name things packets='' bits=0
  read -ra things <<<"${MACHINE[ports]-}"
  for name in "${things[@]}"; do
    use PORT "$name"
    [[ -z ${PORT[traffic_pps]-} ]] || packets=$((packets + PORT[traffic_pps])) bits=$((bits + ${PORT[traffic_bps]-0}))
  done
  if ((!packets)); then
    read -ra things <<<"${MACHINE[captures]-}"
    for name in "${things[@]}"; do
      use CAPTURE "$name"
      [[ -z ${CAPTURE[traffic_pps]-} ]] ||
        packets=$((packets + CAPTURE[traffic_pps])) bits=$((bits + ${CAPTURE[traffic_bps]-0}))
    done
  fi
  [[ -z $packets ]] || MACHINE[packets_per_second]=$packets MACHINE[bits_per_second]=$bits
}
