import advice/loss

title='Make sure that traffic arrives, in both directions'
level=required
about=capture
nature=measured
fixed_by=operator
read_from="Suricata's capture.kernel_packets, tcp.syn and tcp.synack"
expected='fresh statistics that count packets, and SYN-ACKs as well as SYNs'

# Scans leave most SYNs unanswered on some links, so only a near absence of one side counts (judged).
ONE_WAY_PERCENT=1
LOPSIDED_PERCENT=5

judge() {
  case ${COUNTER[state]-} in
    paused)
      unmet "${COUNTER[gap_window]}"
      advise "Resume it with: kill -CONT ${SURICATA[pid]}"
      ;;
    stale)
      unmet "${COUNTER[gap_window]}"
      caused_by drops.log-disk
      advise "Read suricata.log, and check that the log disk has room and that rotation sends Suricata a HUP. Restart it if it hangs."
      ;;
    restarted)
      caution "${COUNTER[gap_window]}"
      symptom restarted
      advise 'Unless you restarted it, read suricata.log and the journal for a crash or the OOM killer.'
      ;;
    *) need COUNTER.window CAPTURE.traffic_packets && judge_arrival ;;
  esac
}

judge_arrival() {
  local port count received='' packets=${CAPTURE[traffic_packets]}
  for port in ${CAPTURE[ports]-}; do
    ! fact count PORT "$port" traffic_packets || received=$((received + count))
  done
  if [[ -n ${CAPTURE[swamped]-} ]]; then
    unmet "a worker is too busy to publish its counters"
    caused_by drops.capture
    advise 'Its counters come back once it keeps up.'
  elif [[ -n ${CAPTURE[share_stuck]-} ]]; then
    unmet "${CAPTURE[share_stuck]// /, } read nothing in ${COUNTER[span]} s, and stopped polling"
    advise 'A worker is blocked or hangs. Check the log disk and any program that reads a log through a socket or pipe, then restart Suricata.'
  elif ((packets >= FEWEST_EVENTS)); then
    judge_directions
  elif ((packets)); then
    unseen "only $packets packets in ${COUNTER[span]} s, too few to show that the feed works; audit again under load"
  elif [[ -z $received ]]; then
    unmet "Suricata counted no packets in ${COUNTER[span]} s; whether the port received any was not seen"
    symptom no-traffic likely
    advise_on_feed
  elif ((received == 0)); then
    unmet "no packets arrived in ${COUNTER[span]} s"
    symptom no-traffic
    advise_on_feed
  elif ((received < FEWEST_EVENTS || ${COUNTER[span]} <= PUBLISH_SECONDS)) ||
    ((${MACHINE[window_ms]-0} < (${COUNTER[interval]-8} + PUBLISH_SECONDS) * 1000)); then
    unseen "the port received $received packets that Suricata has not counted yet; audit with a longer --window"
  else
    unmet "the port received $received packets, and Suricata counted none"
    caused_by nic.bond suricata.capture-filter
    advise 'Check its capture filter and XDP program, and that a bond passes on what its members receive. Otherwise its workers hang: restart it.'
  fi
}

advise_on_feed() {
  caused_by nic.link nic.bond
  local feed='the tap or mirror session and its cable'
  [[ ${CAPTURE[copy_mode]-none} == none ]] || feed='the cable, and that the traffic from this side takes no other path'
  advise "Check $feed, until 'tcpdump -ni ${CAPTURE[interface]} -c 10' shows traffic."
}

# A closed port answers with a reset. Clients reset too, but only after more packets of their own.
are_refused() {
  local resets=${COUNTER['tcp.rst']-0} packets=${COUNTER['decoder.tcp']-0}
  ((2 * resets >= syn && syn > synack && packets && 2 * packets <= 3 * (syn + resets)))
}

judge_directions() {
  local syn=${COUNTER['tcp.syn']-0} synack=${COUNTER['tcp.synack']-0} more fewer rate
  more=$((syn > synack ? syn : synack)) fewer=$((syn + synack - more))
  show_packet_rate rate "${CAPTURE[traffic_pps]-$((packets / ${COUNTER[span]-1}))}"
  if ! has_counters tcp.syn tcp.synack; then
    unread "$rate arrive, but the statistics lack tcp.syn or tcp.synack, which show whether both directions do"
  elif ((more < FEWEST_EVENTS)); then
    met "$rate arrive, with too few new connections to compare the two directions"
  elif ((fewer * 100 >= more * LOPSIDED_PERCENT)); then
    met "$rate arrive, with $syn SYNs and $synack SYN-ACKs"
  elif are_refused; then
    met "$rate arrive, with $syn SYNs that ${COUNTER['tcp.rst']} resets answer"
  else
    if ((fewer * 100 < more * ONE_WAY_PERCENT)); then
      unmet "$syn SYNs and $synack SYN-ACKs in ${COUNTER[span]} s: one direction is missing"
    else
      caution "$syn SYNs and $synack SYN-ACKs in ${COUNTER[span]} s: a scan, or most of one direction is missing"
    fi
    symptom one-way
    advise "Mirror both directions to ${CAPTURE[interface]}: rx and tx of the source port, both outputs of a tap, and every path where routing is asymmetric."
  fi
}
