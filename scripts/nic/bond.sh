recommend 'Make the bond deliver packets from all its members' required per-capture by-hand method=kernel
needs=(PORT.kind)
read_from='/sys/class/net/SUBJECT/bonding'
expected='a bond that has members, and delivers the frames of every member'

# The other modes have no inactive members.
DISCARDING_MODES='active-backup 802.3ad balance-tlb balance-alb'

judge() {
  local member state members inactive=()
  if [[ ${PORT[kind]} != bond ]]; then
    not_applicable 'the interface is not a bond'
    return
  fi
  need PORT.bond_mode || return
  read -ra members <<<"${PORT[members]}"
  if ((${#members[@]} == 0)); then
    unmet 'the bond has no members, so it receives nothing'
    return
  fi
  if has "${PORT[bond_mode]}" "$DISCARDING_MODES" && [[ ${PORT[bond_all_active]-} != 1 ]]; then
    for member in "${members[@]}"; do
      fact state PORT "$member" member_state
      [[ $state == active || ${#members[@]} == 1 ]] || inactive+=("$member")
    done
  fi
  if ((${#inactive[@]})); then
    listed member "${inactive[@]}"
    unmet "in mode ${PORT[bond_mode]}, the bond discards frames that arrive on an inactive member: $member"
  fi
  listed member "${members[@]}"
  met "in mode ${PORT[bond_mode]}, the bond delivers the frames that arrive on $member"
}

fix() {
  local bond=${CAPTURE[interface]} enter=${MACHINE[enter_namespace]:+${MACHINE[enter_namespace]} }
  if [[ -z ${PORT[members]} ]]; then
    advise "Set each capture interface down, then add it to the bond: '${enter}ip link set dev INTERFACE master $bond'. On Security Onion, run 'so-monitor-add INTERFACE' instead."
  else
    advise "Run '${enter}ip link set dev $bond type bond all_slaves_active 1', or create the bond again in mode balance-rr."
  fi
}
