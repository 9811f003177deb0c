import advice/loss advice/lost-in-reset advice/nic
recommend 'Set an MTU that fits the largest frames (jumbo frames)' required per-port by-apply
needs=(PORT.mtu)
read_from='ip link show SUBJECT, ethtool -S SUBJECT'
expected='no frames dropped as too long, and the same MTU on all interfaces of a bond or an inline pair'

# The counters do not say how long a refused frame was; this covers the usual jumbo frames.
# The most that switches commonly pass.
LARGEST_MTU=9216

# Fills `peers` with the interfaces that must agree with this one, and sets `largest` among them all.
find_peers() {
  local peer mtu members=
  peers=() largest=${PORT[mtu]}
  if is_in_bond; then
    fact members PORT "${PORT[master]}" members
    members="${PORT[master]} $members"
  fi
  [[ ${CAPTURE[inline]-} != yes ]] || members+=" ${CAPTURE[copy_iface]-}"
  read -ra members <<<"$members"
  for peer in "${members[@]}"; do
    fact mtu PORT "$peer" mtu || continue
    ((mtu > PORT[mtu])) || continue
    peers+=("$peer has $mtu")
    ((mtu < largest)) || largest=$mtu
  done
}

judge() {
  local peers largest text
  find_peers
  listed text "${peers[@]}"
  [[ -z $text ]] || unmet "the MTU is ${PORT[mtu]}, but $text"
  if loss_at oversize && ((LOSS[lost])); then
    counted text "${LOSS[lost]}" frame
    unmet "the MTU is ${PORT[mtu]}, and the NIC dropped $text as too long"
  elif [[ -z ${PORT[traffic_packets]-} || ${PORT[traffic_packets]} == 0 ]]; then
    unseen "the MTU is ${PORT[mtu]}, and no traffic was measured (check again while the sensor receives traffic)"
  elif ! loss_at oversize; then
    unseen "the MTU is ${PORT[mtu]}, and the driver has no known counter for longer frames (compare this MTU with the sender's MTU)"
  elif ring_counts_too oversize && loss_at host && ((LOSS[lost])); then
    counted text "${LOSS[lost]}" frame
    unseen "the MTU is ${PORT[mtu]}, and the NIC dropped $text, either as too long or because the RX ring was full (compare this MTU with the sender's MTU)"
  elif [[ ${DRIVER[oversize_limit]-} == port ]] && ((PORT[mtu] < JUMBO_MTU)); then
    unseen "the MTU is ${PORT[mtu]}, and this NIC may count only frames above its hardware limit (compare this MTU with the sender's MTU)"
  else
    met "the MTU is ${PORT[mtu]}, and the NIC dropped no frame as too long"
  fi
}

fix() {
  local peers largest target=$subject
  find_peers
  if loss_at oversize && ((LOSS[lost] && largest == PORT[mtu])); then
    largest=$((PORT[mtu] < JUMBO_MTU ? JUMBO_MTU : LARGEST_MTU))
    ((largest <= ${PORT[mtu_max]-$largest})) || largest=${PORT[mtu_max]}
    ! is_in_bond || target=${PORT[master]}
  fi
  if ((largest > PORT[mtu])) && reads_own_queue; then
    advise 'AF_XDP cannot capture jumbo frames. Capture with AF_PACKET or DPDK, and then raise the MTU.'
  elif ((largest > PORT[mtu])); then
    want mtu "$target" mtu "$largest"
    keep_receive_side mtu
    advise "Restart Suricata, because it sizes its AF_PACKET rings from the MTU. Their memory grows in proportion to the MTU. If you know the length of the longest frame, you can use a smaller MTU."
  else
    advise "Configure the TAP or the packet broker to truncate frames to ${PORT[mtu]} bytes, or use a NIC that accepts longer frames."
  fi
}
