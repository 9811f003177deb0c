import advice/lost-in-reset advice/nic
recommend 'Stop Flow Director from moving flows' required layout per-port by-apply
read_from='ethtool -k SUBJECT, ethtool -n SUBJECT, ethtool --show-priv-flags SUBJECT'
expected='no ATR and no rule that overrides the hash'

# ATR sends a flow to the queue that last transmitted for it. ixgbe runs it whenever ntuple filters are off.
atr_is_on() {
  case ${DRIVER[atr]-} in
    ntuple) has ntuple "${PORT[offloads_off]-}" ;;
    *) has flow-director-atr "${PORT[flags_on]-}" ;;
  esac
}

judge() {
  spreads_flows || return 0
  if atr_is_on && [[ ${CAPTURE[inline]-} == yes ]]; then
    unmet 'ATR is on, and the packets that it forwards move their flows to other queues'
  elif atr_is_on; then
    caution 'ATR is on, and would move any flow that the port sends a packet of'
    caused_by nic.rss-key
  fi
  if [[ -n ${PORT[rules_steering]-} ]]; then
    unmet "flow rules pick the queue in place of the hash: number ${PORT[rules_steering]// /, }"
  fi
  [[ -z ${PORT[rules_dropping]-} ]] || caution "flow rules discard packets: number ${PORT[rules_dropping]// /, }"

  need PORT.offloads PORT.driver || return 0
  if [[ ${DRIVER[atr]-} == flag ]] && need PORT.flags && ! has flow-director-atr "${PORT[flags_on]-} ${PORT[flags_off]-}"; then
    unseen 'its private flags do not show flow-director-atr'
  fi
  ! offload_is_on ntuple || need_settings rules || return 0
  met 'neither ATR nor a flow rule overrides the hash'
}

fix() {
  local rule
  [[ $verdict == @(warn|fail) ]] || will_spread_flows || return 0
  if atr_is_on && [[ ${DRIVER[atr]-} == ntuple ]]; then
    want offload "$subject" ntuple on
    keep_table
  elif atr_is_on; then
    want private-flag "$subject" flow-director-atr off
  fi
  for rule in ${PORT[rules_steering]-} ${PORT[rules_dropping]-}; do
    advise "Unless rule $rule is meant, and treats both directions alike, remove it: 'ethtool -N $subject delete $rule'."
  done
}
