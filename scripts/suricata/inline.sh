import advice/config advice/inline advice/methods/af-packet

recommend 'Configure both inline (IPS) interfaces to match (copy-mode)' required per-capture by-apply from-yaml method=af-packet
needs=(CAPTURE.copy_mode)
read_from='the af-packet entries for SUBJECT and its peer, livedev.use-for-tracking, and ip link'
expected='the two interfaces copy to each other, have equal threads and MTUs, use TPACKET v2 without kernel defrag, and share their flows'

judge() {
  local mode
  peer=${CAPTURE[copy_iface]-} splits_flows=''
  if ! is_inline || [[ -z $peer ]]; then
    not_applicable 'the capture is passive'
    entry_value mode copy-mode && [[ $mode != @(none|'(null)'|) ]] || return
    unmet "the interface forwards nothing with 'copy-mode: $mode': copy-mode must be ips or tap, and copy-iface must be set"
    advise_edit "in the af-packet entry for ${CAPTURE[interface]}" 'set copy-mode and copy-iface, or remove both keys for passive capture'
    return
  fi
  need CAPTURE.threads CAPTURE.tpacket CAPTURE.defrag
  judge_peer
  need_keys && judge_engine_mode
  [[ ${CAPTURE[tpacket]-} != 3 ]] || unmet 'TPACKET v3 delays each packet until its block is full or times out'
  joins_fragments && unmet 'kernel defrag reassembles fragments into packets that are too large to forward'
  # No other finding's fix mends these.
  if [[ ${CAPTURE[tpacket]-} == 3 || -n $splits_flows ]] || joins_fragments; then causes=(); fi
  met "packets are copied to $peer and back in ${CAPTURE[copy_mode]} mode"
}

joins_fragments() { [[ ${CAPTURE[defrag]-} == yes && ${CAPTURE[cluster_type]-} == cluster_flow ]]; }

judge_peer() {
  if ! find_peer; then
    [[ ${SURICATA[config_whole]-} != no ]] || return 0
    unmet "packets are copied to $peer, which this Suricata does not capture, so replies are not forwarded"
    advise_edit 'under af-packet' "add an entry for $peer with 'copy-mode: ${CAPTURE[copy_mode]}' and 'copy-iface: ${CAPTURE[interface]}'"
    advise 'Start Suricata with --af-packet and no interface name, so that it uses every entry.'
    return
  fi
  if [[ ${PEER[copy_iface]-} != "${CAPTURE[interface]}" || ${PEER[copy_mode]-none} == none ]]; then
    unmet "packets are copied to $peer, which does not copy back"
  elif [[ ${CAPTURE[copy_mode]}/${PEER[copy_mode]} == ips/tap ]]; then
    caution "$peer is in tap mode, so drop rules stop one direction only"
  fi
  if ((${CAPTURE[threads]-0} > ${PEER[threads]-${CAPTURE[threads]-0}})); then
    unmet "the interface has ${CAPTURE[threads]} workers and $peer has ${PEER[threads]}, but the numbers must be equal"
    caused_by suricata.threads
  fi
  if need PORT.mtu PEER_PORT.mtu && ((PORT[mtu] > PEER_PORT[mtu])); then
    unmet "the MTU is ${PORT[mtu]} but the MTU of $peer is ${PEER_PORT[mtu]}, so the largest packets cannot be forwarded"
    caused_by nic.mtu
  fi
}

fix() {
  is_inline || return 0
  [[ ${CAPTURE[tpacket]-} != 3 ]] || want af-packet "$subject" tpacket-v3 no
  joins_fragments && want af-packet "$subject" defrag no
  [[ -z ${splits_flows-} ]] || want yaml "${CAPTURE[suricata]}" livedev.use-for-tracking false
  find_peer || return 0
  if [[ ${PEER[copy_iface]-} != "${CAPTURE[interface]}" || ${PEER[copy_mode]-} != @(ips|"${CAPTURE[copy_mode]}") ]]; then
    want_forwarding "$peer_capture" "${CAPTURE[copy_mode]}" "${CAPTURE[interface]}"
  fi
  ((${CAPTURE[threads]-0} <= ${PEER[threads]-${CAPTURE[threads]-0}})) || want af-packet "$subject" threads "${PEER[threads]}"
  ((${PORT[mtu]-0} <= ${PEER_PORT[mtu]-${PORT[mtu]-0}})) || want mtu "$peer" mtu "${PORT[mtu]}"
}
