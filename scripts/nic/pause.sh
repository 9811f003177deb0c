import advice/lost-in-reset advice/nic
recommend 'Turn pause frames off' required per-port by-apply
read_from='ethtool -a SUBJECT'
expected='pause frames neither sent nor obeyed'

# in_effect rx|tx: with autonegotiation, what was agreed with the other end, and otherwise what was asked.
in_effect() {
  local state=${PORT[pause_$1]}
  [[ ${PORT[pause_autoneg]-} != on ]] || state=${PORT[pause_$1_negotiated]-$state}
  [[ $state == on ]]
}

judge() {
  has_control pause 'the driver has no pause control' && need PORT.pause || return 0
  ! in_effect tx || unmet 'it sends pause frames'
  ! in_effect rx || unmet 'it obeys pause frames'
  if [[ -z $verdict && "${PORT[pause_rx]} ${PORT[pause_tx]}" == *on* ]]; then
    caution 'it offers pause frames, and only the other end declines them'
  fi
  met 'pause frames are off'
}

fix() {
  local values=(rx off tx off)
  [[ ${PORT[pause_autoneg]-} != on || ${DRIVER[pause_autoneg]-} == follows-link ]] || values=(autoneg off "${values[@]}")
  want pause "$subject" "${values[@]}"
  keep_table
}
