import advice/lost-in-reset advice/nic
recommend 'Turn pause frames (flow control) off' required per-port by-apply
read_from='ethtool -a SUBJECT'
expected='a NIC that does not send or obey pause frames'

# in_effect rx|tx: with autonegotiation, what was agreed with the other end, and otherwise what was asked.
in_effect() {
  local state=${PORT[pause_$1]}
  [[ ${PORT[pause_autoneg]-} != on ]] || state=${PORT[pause_$1_negotiated]-$state}
  [[ $state == on ]]
}

judge() {
  has_control pause 'the driver has no setting for pause frames' && need PORT.pause || return 0
  ! in_effect tx || unmet 'the NIC sends pause frames'
  ! in_effect rx || unmet 'the NIC obeys pause frames'
  if [[ -z $verdict && "${PORT[pause_rx]} ${PORT[pause_tx]}" == *on* ]]; then
    caution 'pause frames are enabled on the NIC, and are inactive only because the link partner declines them'
  fi
  met 'pause frames are off'
}

fix() {
  local values=(rx off tx off)
  [[ ${PORT[pause_autoneg]-} != on || ${DRIVER[pause_autoneg]-} == follows-link ]] || values=(autoneg off "${values[@]}")
  want pause "$subject" "${values[@]}"
  keep_table
}
