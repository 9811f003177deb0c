import causes/shared/run causes/shared/feed

recommend 'Make sure that traffic arrives, in both directions' required measured per-capture by-hand
read_from="Suricata's capture.kernel_packets, tcp.syn and tcp.synack"
expected='fresh statistics that count packets, and SYN-ACKs as well as SYNs'

judge() {
  local received rate syn synack handshakes packets=${CAPTURE[traffic_packets]-0}
  find_causes
  [[ -z $verdict ]] && need COUNTER.window CAPTURE.traffic_packets || return 0
  count_received received
  weigh_handshakes
  show_packet_rate rate "${CAPTURE[traffic_pps]-$((packets / ${COUNTER[span]-1}))}"
  if ((packets == 0 && ${CAPTURE[bypass_held]-0})); then
    unseen "the interface received $received packets and Suricata none, while its XDP filter drops bypassed flows; audit again under more load"
  elif ((packets == 0)); then
    unseen "the interface received $received packets that Suricata has not counted yet; audit with a longer --window"
  elif ((packets < FEWEST_EVENTS)); then
    unseen "only $packets packets in ${COUNTER[span]} s, too few to show that mirrored traffic arrives; audit again under load"
  elif ! has_counters tcp.syn tcp.synack; then
    unread "$rate arrive, but the statistics lack tcp.syn or tcp.synack, which show whether both directions do"
  elif [[ $handshakes == few ]]; then
    met "$rate arrive, with too few new connections to compare the two directions"
  elif [[ $handshakes == refused ]]; then
    met "$rate arrive, with $syn SYNs that ${COUNTER['tcp.rst']} resets answer"
  else
    met "$rate arrive, with $syn SYNs and $synack SYN-ACKs"
  fi
}
