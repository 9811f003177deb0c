# An inline Suricata inspected the packets, and the kernel refused to send them on. Either the transmit queue of the
# copy-iface is full, or the packets are larger than its MTU.

cause 'Inspected packets cannot be sent out of the other interface' certain answers-ips typical_percent=50 order=3200
needs=(LOG.said_send-failed)
signs=('sending packet failed on socket' 'No buffer space available' 'Message too long')
explains=(unsent)

# From version 7 on, each worker logs only its first failure. On a sensor, `unsent` tells whether it lasts.
detect() {
  counted text "${LOG['times_send-failed']}" time
  text="the log says '${LOG['said_send-failed']}' ($text)"
  if from_statistics; then unmet "$text"; else caution "$text"; fi
}

remedy() {
  local port=${LOG['port_send-failed']-PORT} named
  named=${LOG['port_send-failed']-the copy-iface}
  case ${LOG['said_send-failed']} in
    *'too long'*)
      advise "The packets are larger than the MTU of $named. On both interfaces, run 'ethtool -K PORT gro off lro off' and set the same MTU. In both interfaces' entries in suricata.yaml, set 'defrag: no'. Then restart Suricata."
      ask_for "ip link; ethtool -k $port" 'the MTUs, and whether the NIC merges packets'
      ;;
    *'No buffer space'* | *'temporarily unavailable'*)
      advise "The transmit queue of $named is full or stuck. Check that interface's link and speed, and the pause frames that it receives. For short bursts, increase the queue: 'ip link set $port txqueuelen 10000'. No restart is needed."
      ask_for "ip -s link show $port; ethtool -S $port" 'whether the interface still transmits, and is being paused'
      ;;
    *) advise "See that $named exists and has a link: 'ip link show $port'." ;;
  esac
}
