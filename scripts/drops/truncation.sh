import advice/loss

title='Capture whole packets, with sound checksums'
level=required
about=suricata
nature=measured
fixed_by=operator
read_from='the trunc_pkt events and tcp.invalid_checksum'
show_limit tolerated "$CHECKSUM_LIMIT"
expected="under 0.1% of packets cut short, and under $tolerated of TCP packets with a bad checksum"

judge() {
  need_window && need_decoded || return
  local packets=${COUNTER['decoder.pkts']} bad=${COUNTER['lost/checksums']-0} cut_share bad_share
  local by_ring=${COUNTER['lost/cut-by-ring']-0} cut=${COUNTER['lost/cut']-0}
  share_of cut_share "$cut" "$packets" packets
  share_of bad_share "$bad" "${COUNTER['decoder.tcp']-0}" 'TCP packets'
  if exceeds "$cut" "$packets" "$FAULT_LIMIT"; then
    if ((2 * by_ring >= cut)); then
      unmet "$cut_share did not fit a slot of the capture ring"
    else
      unmet "$cut_share are shorter than their IP header says, cut by the ring or before the sensor"
    fi
    symptom truncation
    caused_by nic.offloads suricata.packet-size nic.mtu
    advise 'Turn GRO and LRO off on the capture ports, and remove a default-packet-size below their MTU. Restart Suricata after any change of MTU.'
    ((2 * by_ring >= cut)) || advise 'Turn off slicing or truncation on the packet broker or mirror session.'
  fi
  if need_counters decoder.tcp && exceeds "$bad" "${COUNTER['decoder.tcp']-0}" "$CHECKSUM_LIMIT"; then
    unmet "$bad_share have a bad checksum, and are left out of reassembly"
    caused_by nic.offloads
    advise "A sender on the same host or hypervisor leaves checksums to its card: run 'ethtool -K PORT tx off' there. If you cannot, set stream.checksum-validation to no, which lets an attacker insert segments that the target discards."
  fi
  doubt_handful "$cut" "$packets" "$cut_share were cut short"
  doubt_handful "$bad" "${COUNTER['decoder.tcp']-0}" "$bad_share had a bad checksum"
  [[ -z ${COUNTER['unseen/cut']-} ]] || unread "packets that are cut short cannot be seen: ${COUNTER['unseen/cut']}"
  need_seen checksums
  met "$cut_share were cut short, and $bad_share had a bad checksum"
}
