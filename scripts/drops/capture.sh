import causes/shared/run

title='Keep the capture rings from overflowing'
level=required
about=capture
nature=measured
fixed_by='apply, operator'
read_from='capture.kernel_drops and capture.kernel_packets'
show_limit tolerated "$LOSS_LIMIT"
show_limit tolerated_before "$PAST_LOSS_LIMIT"
expected="under $tolerated of packets dropped now, and under $tolerated_before in every interval of the last day"

judge() {
  local share span age
  CAUSES=()
  read_from+=${COUNTER[source]:+, in ${COUNTER[source]}}
  if [[ -n ${CAPTURE[swamped]-} ]]; then
    find_causes
    unmet "a worker has not caught up with its ring in ${COUNTER[span]} s, and so reports neither packets nor drops\
${CAUSES[0]:+: ${EVIDENCE[${CAUSES[0]}]}}"
    return
  elif is_idle_among_others; then
    share="only ${PORT[traffic_packets]}"
    unseen "the port received ${share/#only 0/no} packets, and the statistics have only the totals of all ports"
    return
  elif need_window && need CAPTURE.traffic_packets CAPTURE.traffic_drops && need_traffic "${CAPTURE[traffic_packets]}"; then
    share_of share "${CAPTURE[traffic_drops]}" "${CAPTURE[traffic_packets]}" packets
    share+=" dropped in ${COUNTER[span]} s${CAPTURE[traffic_shared]:+, on all ports of this Suricata together}"
    if exceeds "${CAPTURE[traffic_drops]}" "${CAPTURE[traffic_packets]}" "$LOSS_LIMIT"; then
      find_causes
      unmet "$share${CAUSES[0]:+: ${EVIDENCE[${CAUSES[0]}]}}"
      [[ -z ${CAPTURE[traffic_shared]-} ]] || symptom overflow possible
      return
    fi
    doubt_handful "${CAPTURE[traffic_drops]}" "${CAPTURE[traffic_packets]}" "$share"
    [[ -n $verdict ]] || ((CAPTURE[traffic_packets] >= ENOUGH_PACKETS)) ||
      unseen "$share, which are too few to show a small loss; audit again under load, or with a longer --window"
    met "$share"
    [[ -z ${CAPTURE[share_stuck]-} ]] || unseen 'a worker has stopped, and does not report its drops; restart Suricata'
  fi
  exceeds "${COUNTER[past_drops]-0}" "${COUNTER[past_packets]-0}" "$PAST_LOSS_LIMIT" || return 0
  # The log's history is of all ports together. Threads that have never dropped had no part in this run's.
  [[ ${CAPTURE[share_dropped_ever]-} != 0 || -n ${COUNTER[past_restarted]-} || ${SURICATA[captures]-} != *' '* ]] || return 0
  share_of share "${COUNTER[past_drops]}" "${COUNTER[past_packets]-0}" packets
  show_span span "${COUNTER[past_span]-0}"
  show_span age "${COUNTER[past_age]-0}"
  caution "its Suricata dropped $share in the $span that ended $age ago\
${COUNTER[past_restarted]:+, before a restart; it has not carried that load since}"
  causes=()
  [[ ${SURICATA[captures]-} != *' '* || ${CAPTURE[share_dropped_ever]-0} != 0 ]] || symptom past-overflow possible
}

fix() {
  if [[ $verdict == warn ]] || ((${#CAUSES[@]} == 0)); then
    advise 'Audit again while it is dropping: the load on the workers then shows the cause.'
    find_idle_cause ''
  fi
  remedy "${CAUSES[0]}"
}
