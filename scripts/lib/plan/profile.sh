# Picks the profile for a plan and lays it out. Sets `profile` and `reason`; reads `asked`.

choose_profile() {
  local candidates=() shortfalls=''
  if [[ -n $asked ]]; then
    profile=$asked
    why_asked_profile reason
    refuse_without_symmetric_hash
    lay_out "$profile"
    [[ -z ${LAYOUT[problem]-} ]] || die "${LAYOUT[problem]}" "'--profile basic' fits any machine"
    return
  fi
  rank_profiles
  for profile in "${candidates[@]}" basic; do
    lay_out "$profile"
    [[ -n ${LAYOUT[problem]-} ]] || break
    shortfalls=${LAYOUT[problem]}
  done
  reason+=${shortfalls:+, but there are $shortfalls}
}

refuse_without_symmetric_hash() {
  local port
  [[ $profile == @(symmetric-rss|per-cpu) ]] || return 0
  for port in ${MACHINE[ports]}; do
    use_port "$port"
    [[ ${PORT[rss_can_be_symmetric]-yes} == yes || ${PORT[rss_symmetric]-} == yes && ${PORT[queues]-} != 1 ]] ||
      die "$profile needs a symmetric receive hash, and the driver of $port (${PORT[driver]-unknown}) cannot give one" \
        "'--profile single-queue' and '--profile basic' need none"
  done
}

# Sets `candidates`, best first, and the reason for the first.
rank_profiles() {
  local running=${MACHINE[profile]-basic} best load
  tuned_profile best
  if [[ $running != basic && ($running == single-queue || $best != single-queue) ]]; then
    candidates=("$running") reason='the sensor is laid out so already'
  elif [[ -n ${OPTION[only]-} && $running == basic && -z ${MACHINE[assumed_suricata]-} ]]; then
    reason='the sensor runs so now, and --only changes no profile'
  elif load_is_modest; then
    reason="$load needs no pinning"
  elif [[ $best == symmetric-rss ]]; then
    candidates=(symmetric-rss) reason="$load is worth a CPU for each worker, and each card can give it a queue of its own"
  else
    candidates=(single-queue) reason="$load is worth a CPU for each worker, and a card cannot hash both directions alike"
  fi
}

# Sets `load` to a phrase. What the operator says wins over what was measured, and that over the links.
load_is_modest() {
  local capture rate=0
  lay_out basic
  for capture in ${NAMES[CAPTURE]}; do
    use CAPTURE "$capture"
    ((${CAPTURE[plan_rate]-0} <= rate)) || rate=${CAPTURE[plan_rate]}
  done
  if [[ -z ${OPTION[rate]-} && (${MACHINE[losing]-} == yes || ${MACHINE[lost_lately]-} == yes) ]]; then
    load='a load that loses packets'
    return 1
  elif [[ -z ${OPTION[rate]-} ]] && ((${MACHINE[bits_per_second]-0} > 0)); then
    show_bit_rate load "${MACHINE[bits_per_second]}"
    load="a measured load of $load"
    [[ ${MACHINE[at_ease]} == yes ]]
  else
    show_bit_rate load "$rate"
    load="a load of up to $load"
    ((rate <= MODEST_BITS_PER_SECOND)) && MACHINE[at_ease]=yes
  fi
}
