recommend 'Keep the capture interface up and promiscuous' required per-port by-apply
needs=(PORT.up PORT.carrier PORT.promisc)
read_from='ip -d link show SUBJECT'
expected='the interface up, with a carrier, and in promiscuous mode'

# A member of a bond is spare while another one has a carrier.
is_spare() {
  local members member carrier
  fact members PORT "${PORT[master]-}" members
  for member in $members; do
    fact carrier PORT "$member" carrier && [[ $member != "$subject" && $carrier == yes ]] && return
  done
  return 1
}

master_is_down() {
  local up
  fact up PORT "${PORT[master]-}" up && [[ $up == no ]]
}

# Suricata makes a port promiscuous as it starts, and a port without a card filters nothing.
filters_addresses() {
  [[ ${PORT[promisc]} == no && -n ${SURICATA[pid]-} && ${PORT[kind]-physical} == physical ]]
}

judge() {
  local problem=
  [[ ${PORT[carrier]} == yes ]] || problem='the interface has no carrier'
  [[ ${PORT[up]} == yes ]] || problem='the interface is down'
  if [[ -n $problem ]] && is_spare; then
    caution "$problem, so it delivers no packets to ${PORT[master]}"
  elif [[ -n $problem ]]; then
    unmet "$problem"
  elif filters_addresses; then
    unmet 'the interface is not promiscuous, so the NIC discards frames for other MAC addresses'
  fi
  ! master_is_down || unmet "Suricata captures this interface through ${PORT[master]}, which is down"
  if [[ ${PORT[promisc]} == yes ]]; then
    met 'the interface is up, has a carrier and is promiscuous'
  else
    met 'the interface is up and has a carrier'
  fi
}

fix() {
  ! filters_addresses || want link "$subject" promisc on
  ! master_is_down || want link-state "${PORT[master]}" state up
  if [[ ${PORT[up]} == no ]]; then
    want link-state "$subject" state up
  elif [[ ${PORT[carrier]} == no ]]; then
    advise "Check the cable and transceiver of $subject. Check that the TAP or SPAN port is enabled and uses the same speed."
  fi
}
