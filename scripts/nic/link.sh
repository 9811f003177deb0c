recommend 'Keep the capture port up and promiscuous' required per-port by-apply
needs=(PORT.up PORT.carrier PORT.promisc)
read_from='ip -d link show SUBJECT'
expected='up, with a carrier, and promiscuous'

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
  [[ ${PORT[carrier]} == yes ]] || problem='it has no carrier'
  [[ ${PORT[up]} == yes ]] || problem='it is down'
  if [[ -n $problem ]] && is_spare; then
    caution "$problem, so it adds nothing to ${PORT[master]}"
  elif [[ -n $problem ]]; then
    unmet "$problem"
  elif filters_addresses; then
    unmet 'it is not promiscuous, so the card discards frames for other addresses'
  fi
  ! master_is_down || unmet "${PORT[master]}, through which it is captured, is down"
  if [[ ${PORT[promisc]} == yes ]]; then
    met 'it is up, has a carrier and is promiscuous'
  else
    met 'it is up and has a carrier'
  fi
}

fix() {
  ! filters_addresses || want link "$subject" promisc on
  ! master_is_down || want link-state "${PORT[master]}" state up
  if [[ ${PORT[up]} == no ]]; then
    want link-state "$subject" state up
  elif [[ ${PORT[carrier]} == no ]]; then
    advise "Check the cable and transceiver of $subject, and that the tap or mirror port is on and at the same speed."
  fi
}
