# What was read twice. A count is growth in the window; a rate is over its own source's span.
import core/shares

facts_counters() {
  local subjects
  MACHINE[gap_softnet]='the snapshot does not have two readings of /proc/net/softnet_stat; run the audit on the sensor'
  [[ -d $SNAPSHOT/commands/counters || -d $SNAPSHOT/pasted || -f $SNAPSHOT/proc/net/softnet_stat ]] || return 0
  list_counter_subjects
  SUBJECTS=$subjects WINDOW_MS=${MACHINE[window_ms]-} FEWEST_EVENTS=$FEWEST_EVENTS RINGS_BACKING_UP=${MACHINE[rings_backing_up]-} \
    CAPTURED=${MACHINE[captures]-} parse_with facts/counters -f "$SCRIPTS/core/digits.awk" -f "$SCRIPTS/core/shares.awk" \
    -f "$SCRIPTS/facts/drivers.awk" -f "$SCRIPTS/facts/counters-kernel.awk" -f "$SCRIPTS/facts/counters-ports.awk" \
    -f "$SCRIPTS/facts/counters-suricata.awk" -f "$SCRIPTS/facts/counters-loss.awk" -f "$SCRIPTS/facts/counters-logs.awk" \
    -f "$SCRIPTS/parse/stats/time.awk" -f "$SCRIPTS/facts/counters-past.awk" -f "$SCRIPTS/facts/counters-top.awk" \
    -f "$SCRIPTS/facts/counters-totals.awk" -f "$SCRIPTS/facts/counters-pf-ring.awk"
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
    subjects+=capture$'\t'$name$'\t'${CAPTURE[suricata]-}$'\t'${CAPTURE[interface]-}$'\t'${CAPTURE[worker_tids]-}$'\t'${CAPTURE[method]-}$'\n'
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
