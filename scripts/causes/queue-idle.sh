# With -q, Suricata sees only what a firewall rule sends to that queue.

cause 'No firewall rule sends packets to NFQUEUE' likely answers-alerts typical_percent=100 order=3130
needs=(LOG.said_queue-idle)
signs=('Treated: Pkts 0')

detect() { [[ -n ${LOG['said_queue-used']-} ]] || unmet "by its closing count, no queue got a packet: '${LOG['said_queue-idle']}'"; }

remedy() {
  advise "Send the traffic to the queue that -q names, for instance with 'iptables -I FORWARD -j NFQUEUE --queue-num 0'. The host's own traffic needs such a rule in INPUT and in OUTPUT. No restart is needed."
}
