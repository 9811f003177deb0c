# Picks the profile for a plan and lays it out. Sets `profile` and `reason`; OPTION[asked] is the one that the operator named.

import advice/nic model/layout

choose_profile() {
  local candidates=() shortfalls='' obstacle
  if [[ -n ${OPTION[asked]} ]]; then
    profile=${OPTION[asked]}
    why_asked_profile reason
    trust_unknown_drivers
    find_obstacle
    [[ -z $obstacle ]] || die "$obstacle" "$(offer_simpler_profile)"
    lay_out "$profile"
    [[ -z ${LAYOUT[problem]-} ]] || die "${LAYOUT[problem]}" "'--profile basic' fits any machine"
    return
  fi
  rank_profiles
  for profile in "${candidates[@]}" basic; do
    find_obstacle
    [[ -z $obstacle ]] || { shortfalls=$obstacle && continue; }
    lay_out "$profile"
    [[ -n ${LAYOUT[problem]-} ]] || break
    shortfalls="there are ${LAYOUT[problem]}"
    ! bypasses_kernel || die "$shortfalls"
  done
  reason+=${shortfalls:+, but $shortfalls}
}

# A plan relies on the key of a driver that we do not know only where the operator asks for such a profile.
trust_unknown_drivers() {
  local port
  [[ $profile == @(symmetric-rss|per-cpu) ]] || return 0
  for port in ${MACHINE[ports]}; do
    use_port "$port"
    [[ ${PORT[driver_known]-} != no || -z ${PORT[rss_key_bytes]-} || ${PORT[cannot_set]-} == *@(hash|table)* ]] ||
      choose PORT "$port" rss_can_be_symmetric yes
  done
}

# Sets `obstacle` to why a card does not allow $profile, or to nothing.
find_obstacle() {
  local port driver
  obstacle=''
  for port in ${MACHINE[ports]}; do
    use_port "$port"
    driver="the driver of $port (${PORT[driver]-unknown})"
    if bypasses_kernel; then
      [[ $profile == symmetric-rss ]] || obstacle="DPDK needs pinned workers with an RX queue each, which is the symmetric-rss profile"
    elif [[ $profile == basic ]]; then
      continue
    elif reads_own_queue && [[ $profile != symmetric-rss ]]; then
      obstacle="$profile needs AF_PACKET; with AF_XDP, each worker reads one RX queue"
    elif [[ $profile != single-queue && ${PORT[rss_can_be_symmetric]-} == no ]] && ! reads_own_queue; then
      obstacle="$profile needs a symmetric RSS hash, and $driver cannot give one"
    elif [[ $profile != single-queue || ${PORT[queues_used]-} != 1 ]] && ! can_change_queues && ! can_change_table; then
      obstacle="$profile needs to choose the receive queues, and $driver does not allow that"
    elif has interrupts "${PORT[cannot_set]-}" || [[ $profile == per-cpu && -n ${PORT[irq_unlisted]-} ]]; then
      obstacle="$profile needs pinned interrupts, and $driver does not allow that"
    fi
    [[ -z $obstacle ]] || return 0
  done
}

offer_simpler_profile() {
  local profile=single-queue obstacle
  find_obstacle
  if bypasses_kernel; then
    echo "leave out --profile"
  elif [[ -z $obstacle ]]; then
    echo "'--profile single-queue' and '--profile basic' work with it"
  else
    echo "'--profile basic' works with it"
  fi
}

# Sets `candidates`, best first, and the reason for the first.
rank_profiles() {
  local running=${MACHINE[profile]-basic} best load
  tuned_profile best
  if bypasses_kernel; then
    candidates=(symmetric-rss) reason='DPDK needs a CPU and an RX queue for each worker'
  elif [[ $running != basic && -z $switched && ($running == single-queue || $best != single-queue) ]]; then
    candidates=("$running") reason='the sensor already has this layout'
  elif [[ -n ${OPTION[only]-} && $running == basic && -z ${MACHINE[assumed_suricata]-} ]]; then
    reason='the sensor uses this profile now, and --only does not change the profile'
  elif load_is_modest; then
    reason="$load needs no CPU pinning"
  elif [[ $best == symmetric-rss ]]; then
    candidates=(symmetric-rss) reason="$load justifies a CPU for each worker, and each NIC can give each worker its own queue"
  else
    candidates=(single-queue) reason="$load justifies a CPU for each worker, and $(why_one_queue)"
  fi
}

why_one_queue() {
  local port
  for port in ${MACHINE[ports]}; do
    use_port "$port"
    [[ ${PORT[rss_can_be_symmetric]-} == no ]] || continue
    if [[ ${PORT[driver_known]-} == no ]]; then
      echo "suritune does not know the driver of $port (${PORT[driver]})"
    else
      echo "$port has no symmetric RSS hash"
    fi
    return
  done
  echo 'a NIC has only one queue'
}

# Sets `load` to a phrase. What the operator says wins over what was measured, and that over the links.
load_is_modest() {
  local capture rate=0
  lay_out basic
  for capture in ${NAMES[CAPTURE]}; do
    use CAPTURE "$capture"
    ((${LAYOUT_CAPTURE[rate]-0} <= rate)) || rate=${LAYOUT_CAPTURE[rate]}
  done
  if [[ -z ${OPTION[rate]-} && (${MACHINE[losing]-} == yes || ${MACHINE[lost_lately]-} == yes) ]]; then
    load='a load that causes drops'
    return 1
  elif [[ -z ${OPTION[rate]-} ]] && ((${MACHINE[bits_per_second]-0} > 0)); then
    show_bit_rate load "${MACHINE[bits_per_second]}"
    load="a measured load of $load"
    [[ ${MACHINE[at_ease]} == yes ]]
  else
    show_bit_rate load "$rate"
    load="a load of up to $load"
    ((rate <= MODEST_BITS_PER_SECOND)) && choose MACHINE - at_ease yes
  fi
}
