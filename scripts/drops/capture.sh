import causes/shared/run causes/shared/rings

recommend 'Keep the capture buffers from overflowing (kernel_drops)' required measured per-capture by-apply by-hand
read_from='capture.kernel_drops and capture.kernel_packets'
expect 'under LIMIT of packets dropped now, and under LIMIT in every interval of the last day' "$LOSS_LIMIT" "$PAST_LOSS_LIMIT"

judge() {
  local share
  [[ -z ${METHOD["${CAPTURE[method]-}/drops"]-} ]] || read_from="${METHOD["${CAPTURE[method]}/drops"]} and ${METHOD["${CAPTURE[method]}/packets"]}"
  read_from+=${COUNTER[source]:+, in ${COUNTER[source]}}
  if ! loses capture-ring packets && is_idle_among_others; then
    share="only ${PORT[traffic_packets]}"
    unseen "the interface received ${share/#only 0/no} packets, and the statistics have only the totals of all interfaces"
    return
  fi
  is_losing capture-ring || judge_window
  ! overflowed_earlier || causes=()
  weigh_workers
  find_causes
}

judge_window() {
  need_window && need CAPTURE.traffic_packets CAPTURE.traffic_drops && need_traffic "${LOSS[of]}" || return 0
  share+=" dropped in ${COUNTER[span]} s${CAPTURE[traffic_shared]:+, on all ports of this Suricata together}"
  doubt_handful "${LOSS[lost]}" "${LOSS[of]}" "$share"
  [[ -n $verdict ]] || ((LOSS[of] >= ENOUGH_PACKETS)) ||
    unseen "$share, which are too few to show a small loss; audit again under load, or with a longer --window"
  met "$share"
  [[ -z ${CAPTURE[share_stuck]-} ]] || unseen 'a worker has stopped, and does not report its drops; restart Suricata'
}

# A plan for a sensor that it had to assume sizes the rings too.
fix() { [[ $verdict != unknown ]] || advise_without_load; }
