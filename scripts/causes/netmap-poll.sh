# Traffic of that port is not inspected while reading it fails.
# Look at the driver's support for netmap, the offloads and netmap's buffers.
cause 'netmap cannot read from the interface' likely typical_percent=50 order=140
needs=(LOG.said_netmap-poll)
signs=('error reading netmap data via polling' 'error polling netmap')

# A link that goes down for a moment gives a few of these (judged).
PERSISTENT_ERRORS=5

detect() {
  text="the log says \"${LOG['said_netmap-poll']}\""
  if ((${LOG['times_netmap-poll']-1} >= PERSISTENT_ERRORS)); then
    unmet "$text, or the like, ${LOG['times_netmap-poll']} times"
  else
    caution "$text"
  fi
}

remedy() {
  local port=${LOG['port_netmap-poll']-the port}
  advise "Check whether the driver of ${port%^} supports netmap natively. If it does not, or does it badly, set the sysctl dev.netmap.admode to 2 for emulation, or use another NIC."
  advise "Turn off the interface's checksum, TSO, LRO and VLAN offloads. Keep its MTU below dev.netmap.buf_size, and raise dev.netmap.buf_num if buffers run out. Then restart Suricata."
}
