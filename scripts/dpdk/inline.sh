recommend 'Configure both inline (IPS) DPDK ports to match' required per-capture by-apply method=dpdk
needs=(CAPTURE.entries CAPTURE.copy_mode)
read_from='the dpdk entries for SUBJECT and its peer, and livedev.use-for-tracking'
expected='the two ports copy to each other in the same mode, have equal threads and MTUs, and share their flows'
import advice/config advice/inline

judge() {
  local mtu peer_mtu
  peer=${CAPTURE[copy_iface]-} splits_flows=''
  is_inline || { not_applicable 'the capture is passive' && return; }
  if ! find_peer; then
    unmet "packets are copied to $peer, which this Suricata does not capture"
    advise_edit 'under dpdk.interfaces' "add an entry for $peer with 'copy-mode: ${CAPTURE[copy_mode]}' and 'copy-iface: ${CAPTURE[interface]}'"
    return
  fi
  read_mtus
  copies_back || unmet "Suricata would not start again: $peer does not copy back in ${CAPTURE[copy_mode]} mode"
  ((mtu == peer_mtu)) || unmet "Suricata would not start again: mtu is $mtu here and $peer_mtu on $peer"
  [[ ${CAPTURE[threads_asked]} == "${PEER[threads_asked]-}" || ${CAPTURE[threads_asked]}${PEER[threads_asked]-} == *auto* ]] ||
    unmet "Suricata would not start again: threads is ${CAPTURE[threads_asked]} here and ${PEER[threads_asked]} on $peer"
  need_keys && judge_engine_mode
  met "packets are copied to $peer and back in ${CAPTURE[copy_mode]} mode"
}

copies_back() { [[ ${PEER[copy_iface]-}/${PEER[copy_mode]-} == "${CAPTURE[interface]}/${CAPTURE[copy_mode]}" ]]; }

read_mtus() {
  entry_number mtu mtu 1500
  use CAPTURE "$peer_capture"
  entry_number peer_mtu mtu 1500
  use_capture "$subject"
}

fix() {
  local mtu peer_mtu
  is_inline && [[ $verdict != unknown ]] || return 0
  [[ -z ${splits_flows-} ]] || want yaml "${CAPTURE[suricata]}" livedev.use-for-tracking false
  find_peer || return 0
  read_mtus
  # Of two modes, ips stands: the other would let a drop rule's packets through.
  copies_back || [[ ${PEER[copy_mode]-} == ips && ${PEER[copy_iface]-} == "${CAPTURE[interface]}" ]] ||
    want dpdk "$peer_capture" copy-mode "${CAPTURE[copy_mode]}" copy-iface "${CAPTURE[interface]}"
  ((mtu >= peer_mtu)) || want dpdk "$subject" mtu "$peer_mtu"
  [[ ${CAPTURE[threads_asked]} == @(auto|"${CAPTURE[threads]-}") ]] || want dpdk "$subject" threads "${CAPTURE[threads]-auto}"
}
