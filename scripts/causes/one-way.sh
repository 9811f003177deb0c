import causes/shared/feed

cause 'The mirrored traffic has one direction only' likely answers-alerts typical_percent=50 order=130
signs=(tcp.syn tcp.synack)
reported_by=drops.traffic
explains=(one-way-flows upstream)
needs=(COUNTER.window CAPTURE.traffic_packets)

detect() {
  local syn synack handshakes
  ((CAPTURE[traffic_packets] >= FEWEST_EVENTS)) && ! was_found not-reading && has_counters tcp.syn tcp.synack || return 0
  weigh_handshakes
  text="$syn SYNs and $synack SYN-ACKs in ${COUNTER[span]} s"
  case $handshakes in
    one-way) unmet "$text: one direction is missing" ;;
    lopsided) caution "$text: a scan, or most of one direction is missing" ;;
  esac
}

remedy() {
  name_port text "${CAPTURE[interface]}"
  advise "Mirror both directions to $text: rx and tx of the switch's source port, both outputs of a TAP, and every path where routing is asymmetric."
}
