# With -q, Suricata sees only what a firewall rule sends to that queue.

title='No firewall rule sends packets to NFQUEUE'
question=alerts
about=machine
order=3130
typical_percent=100
certainty=likely
needs=(LOG.said_queue-idle)
signs=('Treated: Pkts 0')

detect() { [[ -n ${LOG['said_queue-used']-} ]] || unmet "by its closing count, no queue got a packet: '${LOG['said_queue-idle']}'"; }

remedy() {
  advise "Send the traffic to the queue that -q names, for instance with 'iptables -I FORWARD -j NFQUEUE --queue-num 0'. The host's own traffic needs such a rule in INPUT and in OUTPUT. No restart is needed."
}
