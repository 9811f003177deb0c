# Suricata sees nothing, or only broadcasts. It captures the wrong interface, or the mirror does not reach it.

cause 'Suricata listens where the traffic is not' likely answers-alerts per-suricata typical_percent=100 order=3090
signs=(decoder.ipv4 decoder.tcp)
explains=(no-traffic)

# All judged. A switch port that mirrors nothing still gets a few broadcasts a second.
NO_IP_SECONDS=60
NO_TCP_SECONDS=300
CHATTER_PPS=10

detect() {
  local packets=${COUNTER['now/decoder.pkts']-0} seconds=${SURICATA[uptime]-${COUNTER[span]-0}} span
  ((packets)) || return 0
  # Only a whole run, with its counters for each protocol, shows what never came.
  [[ -n ${COUNTER['now/decoder.ethernet']-} && ${COUNTER['now/decoder.tcp']-0} == 0 && $seconds != "$UNKNOWN_SPAN" ]] || return 0
  has_counters decoder.ipv4 decoder.ipv6 decoder.tcp && ((packets < CHATTER_PPS * seconds)) || return 0
  counted text "$packets" packet
  show_span span "$seconds"
  if ((seconds >= NO_IP_SECONDS && ${COUNTER['now/decoder.ipv4']-0} + ${COUNTER['now/decoder.ipv6']-0} == 0)); then
    unmet "in $span it saw $text, and no IP packet"
  elif ((seconds >= NO_TCP_SECONDS)); then
    caution "in $span it saw $text and no TCP, as on an interface that gets only broadcasts"
  fi
}

remedy() {
  advise "Run 'tcpdump -ni PORT -c 10 tcp' on the interface that Suricata captures, while you send test traffic. If it shows nothing, name the right interface in suricata.yaml or on the command line and restart Suricata, or fix the SPAN session. A container needs the host's network, and a virtual switch must allow promiscuous mode."
}
