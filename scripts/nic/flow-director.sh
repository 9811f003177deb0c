import advice/lost-in-reset advice/nic
recommend 'Stop Flow Director (ATR, ntuple) from moving flows' required layout per-port by-apply
read_from='ethtool -k SUBJECT, ethtool -n SUBJECT, ethtool --show-priv-flags SUBJECT'
expected='ATR off, and no ntuple rule that overrides the RSS hash'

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
    unmet 'ATR is on, so each forwarded packet can move its flow to another RX queue'
  elif atr_is_on; then
    caution 'ATR is on, so a flow can move to another RX queue if the interface ever sends a packet of that flow'
    caused_by nic.rss-key
  fi
  if [[ -n ${PORT[rules_steering]-} ]]; then
    unmet "ntuple rules override the RSS hash: rule ${PORT[rules_steering]// /, }"
  fi
  [[ -z ${PORT[rules_dropping]-} ]] || caution "ntuple rules discard packets: rule ${PORT[rules_dropping]// /, }"

  need PORT.offloads PORT.driver || return 0
  if [[ ${DRIVER[atr]-} == flag ]] && need PORT.flags && ! has flow-director-atr "${PORT[flags_on]-} ${PORT[flags_off]-}"; then
    unseen 'the private flags of the driver do not include flow-director-atr'
  fi
  ! offload_is_on ntuple || need_settings rules || return 0
  met 'neither ATR nor an ntuple rule overrides the RSS hash'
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
    advise "Remove rule $rule with 'ethtool -N $subject delete $rule'. Keep the rule only if you need it and it treats both directions of a flow the same."
  done
}
