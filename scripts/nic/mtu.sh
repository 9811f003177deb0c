import advice/loss advice/lost-in-reset advice/nic
recommend 'Make the MTU cover the frames on the wire' required per-port by-apply
needs=(PORT.mtu)
read_from='ip link show SUBJECT, ethtool -S SUBJECT'
expected='no frame refused for its length, and one MTU across a bond or an inline pair'

# The counters do not say how long a refused frame was; this covers the usual jumbo frames.
JUMBO_MTU=9000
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
  [[ -z $text ]] || unmet "its MTU is ${PORT[mtu]}, but $text"
  if loss_at oversize && ((LOSS[lost])); then
    counted text "${LOSS[lost]}" frame
    unmet "with an MTU of ${PORT[mtu]} it refused $text as too long"
  elif [[ -z ${PORT[traffic_packets]-} || ${PORT[traffic_packets]} == 0 ]]; then
    unseen "its MTU is ${PORT[mtu]}, and no traffic was seen to compare that with; audit the sensor under traffic"
  elif ! loss_at oversize; then
    unseen "its MTU is ${PORT[mtu]}, and its driver is not known to count longer frames; compare it with the sender's"
  elif ring_counts_too oversize && loss_at host && ((LOSS[lost])); then
    counted text "${LOSS[lost]}" frame
    unseen "with an MTU of ${PORT[mtu]} it dropped $text, too long or for a full ring; compare the MTU with the sender's"
  elif [[ ${DRIVER[oversize_limit]-} == port ]] && ((PORT[mtu] < JUMBO_MTU)); then
    unseen "its MTU is ${PORT[mtu]}, and its card is only known to count frames over its own limit; compare the MTU with the sender's"
  else
    met "with an MTU of ${PORT[mtu]} it refused no frame as too long"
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
  if ((largest > PORT[mtu])); then
    want mtu "$target" mtu "$largest"
    keep_receive_side mtu
    advise "Restart Suricata, which sizes its rings by the MTU: their memory grows in proportion, so use a smaller MTU if you know the longest frame."
  else
    advise "Have the tap or the packet broker cut frames to ${PORT[mtu]} bytes, or use a card that takes longer ones."
  fi
}
