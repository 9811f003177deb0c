import causes/shared/feed

cause 'Suricata is not reading its packets' certain answers-alerts typical_percent=100 order=110
signs=(capture.kernel_packets)
reported_by=drops.traffic

detect() {
  local received
  count_received received
  if [[ ${COUNTER[state]-} == paused ]]; then
    unmet "${COUNTER[gap_window]}"
    advise "Resume it with: kill -CONT ${SURICATA[pid]}"
  elif [[ ${COUNTER[state]-} == stale ]]; then
    unmet "${COUNTER[gap_window]}"
    caused_by drops.log-disk
    advise "Read suricata.log, and check that the log disk has room and that rotation sends Suricata a HUP. Restart it if it hangs."
  elif ! has_facts COUNTER.window CAPTURE.traffic_packets; then
    return
  elif [[ -n ${CAPTURE[swamped]-} ]]; then
    unmet "a worker is too busy to publish its counters"
    caused_by drops.capture
    advise 'Its counters come back once it keeps up.'
  elif [[ -n ${CAPTURE[share_stuck]-} ]]; then
    unmet "${CAPTURE[share_stuck]// /, } read nothing in ${COUNTER[span]} s, and stopped polling"
    advise 'A worker is blocked or hangs. Check the log disk and any program that reads a log through a socket or pipe, then restart Suricata.'
  elif ((CAPTURE[traffic_packets] == 0 && received >= FEWEST_EVENTS && ${CAPTURE[bypass_held]-0} == 0)) && has_had_time_to_count; then
    unmet "the interface received $received packets, and Suricata counted none"
    caused_by nic.bond suricata.capture-filter
    advise 'Check its capture filter and XDP program, and that a bond passes on what its members receive. Otherwise its workers hang: restart it.'
  fi
}

has_had_time_to_count() {
  ((${COUNTER[span]} > PUBLISH_SECONDS && ${MACHINE[window_ms]-0} >= (${COUNTER[interval]-8} + PUBLISH_SECONDS) * 1000))
}
