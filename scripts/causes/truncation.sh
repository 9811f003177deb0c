cause 'Packets are truncated' certain typical_percent=1 order=500
signs=(decoder.event.ipv4.trunc_pkt decoder.event.afpacket.trunc_pkt)
reported_by=drops.truncation

detect() {
  local cut=${COUNTER['lost/cut']-0}
  too_many "$cut" "${COUNTER['decoder.pkts']}" packets "$FAULT_LIMIT" || return 0
  caused_by nic.offloads suricata.packet-size nic.mtu
  advise 'Turn GRO and LRO off on the capture interfaces, and remove a default-packet-size below their MTU. Restart Suricata after any change of MTU.'
  if ((2 * ${COUNTER['lost/cut-by-ring']-0} >= cut)); then
    unmet "$share did not fit a slot of the AF_PACKET ring"
  else
    unmet "$share are shorter than their IP header says, cut by the ring or before the sensor"
    advise 'Turn off slicing or truncation on the packet broker or mirror session.'
  fi
}
