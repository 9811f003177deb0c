import causes/shared/feed facts/yaml-keys

cause 'No traffic reaches the sensor' certain answers-alerts typical_percent=100 order=120
signs=(capture.kernel_packets 'packets: 0, drops: 0')
reported_by=drops.traffic
needs=(COUNTER.window CAPTURE.traffic_packets)

detect() {
  local received
  ((CAPTURE[traffic_packets] == 0)) && ! was_found not-reading || return 0
  count_received received
  if [[ -z $received ]]; then
    unmet "Suricata counted no packets in ${COUNTER[span]} s; whether the interface received any is unknown"
    certainty=likely
  elif ((received == 0)); then
    unmet "no packets arrived in ${COUNTER[span]} s"
  fi
}

remedy() {
  caused_by nic.link nic.bond
  local feed='the tap or mirror session and its cable'
  [[ ${CAPTURE[copy_mode]-none} == none ]] || feed='the cable, and that the traffic from this side takes no other path'
  if reads_own_queue; then
    caused_by dpdk.promisc dpdk.driver
    advise "Check $feed. tcpdump cannot see the packets of this capture method."
  else
    advise "Check $feed, until 'tcpdump -ni ${CAPTURE[interface]} -c 10' shows traffic."
  fi
}
