# Decides whether the running layout stays. It shares lay_out's variables.
import facts/store

# given_up WHY: always fails.
given_up() {
  LAYOUT[fault]=$1
  return 1
}

# All captures keep their CPUs or none does, as Suricata hands them out together.
keep_running_layout() {
  local capture taken=${LAYOUT[reserved]}
  for capture in "${captures[@]}"; do
    keep_workers "$capture" || return 1
  done
  for capture in "${captures[@]}"; do
    use_capture "$capture"
    [[ ${LAYOUT_CAPTURE[profile]} != single-queue ]] || keep_interrupt_cores ||
      given_up "no core is free for the interrupt of $capture" || return 1
  done
  [[ -z $planned_profile ]] || leaves_housekeeping || given_up 'the workers leave no core for housekeeping'
}

keep_workers() {
  local cpus=() distinct stray
  use_capture "$1"
  [[ -z ${CAPTURE[former_method]-} ]] || given_up "$1 moves from ${CAPTURE[former_method]} to ${CAPTURE[method]}" || return 1
  [[ ${LAYOUT_CAPTURE[profile]} == "${CAPTURE[profile]}" || -z $planned_profile ]] ||
    given_up "$1 moves from ${CAPTURE[profile]} to ${LAYOUT_CAPTURE[profile]}" || return 1
  if [[ ${CAPTURE[pinned]} == no ]]; then
    [[ ${LAYOUT_CAPTURE[profile]} == basic ]] || given_up "the workers of $1 are not pinned"
    return
  fi
  [[ ${CAPTURE[worker_cpus]} == +([0-9 ]) ]] || given_up "the workers of $1 do not each have one CPU" || return 1
  read -ra cpus <<<"${CAPTURE[worker_cpus]}"
  cpus_without distinct "${cpus[*]}" "$taken"
  cpus_count distinct "$distinct"
  ((distinct == ${#cpus[@]})) || given_up "workers of $1 are on shared or reserved CPUs" || return 1
  ((distinct <= ${most[$1]})) || given_up "$1 has more workers than its NIC can hash to" || return 1

  local node near=''
  for node in ${CAPTURE[nodes]}; do near+=" ${NODE_CPUS[$node]-}"; done
  [[ $near == *[0-9]* ]] || near=${MACHINE[topology_cpus]-${cpus[*]}}
  cpus_without stray "${cpus[*]}" "$near"
  [[ -z $stray ]] || given_up "workers of $1 are on another NUMA node than its NIC" || return 1
  cpus_without stray "${cpus[*]}" "${LAYOUT[pinnable]:-${cpus[*]}}"
  [[ -z $stray ]] || given_up "workers of $1 are on CPUs that Suricata ignores at its next start" || return 1
  [[ ${LAYOUT_CAPTURE[profile]} != per-cpu ]] || differ_modulo_count "${cpus[@]}" ||
    given_up "cluster_cpu cannot reach each worker of $1 on its own CPU" || return 1
  LAYOUT_CAPTURE[node]=${CPU_NODE[${cpus[0]}]-}
  workers[$1]=${cpus[*]} taken+=" ${cpus[*]}"
}

differ_modulo_count() {
  local cpu seen=()
  for cpu; do seen[10#$cpu % $#]=yes; done
  ((${#seen[@]} == $#))
}

# Each port's interrupt stays on its core if that is free, or else moves to one that is.
keep_interrupt_cores() {
  local port cpu candidates busy online=${MACHINE[topology_cpus]-}
  for port in ${CAPTURE[ports]-}; do
    use PORT "$port"
    [[ -z ${irq_cpu[$port]-} ]] || continue
    candidates=${NODE_CPUS[${PORT[node]-${LAYOUT_CAPTURE[node]:-none}}]-$online}
    busy="$taken ${candidates%% *} ${online%% *}"
    cpus_common cpu "$candidates" "${MACHINE[isolated_cpus]-}"
    [[ ${PORT[irq_cpus]-} == +([0-9]) ]] && has "${PORT[irq_cpus]}" "$candidates" && cpu="${PORT[irq_cpus]} $cpu"
    for cpu in $cpu $candidates; do
      core_is_free "$cpu" "$busy" && irq_cpu[$port]=$cpu taken+=" $cpu" && break
    done
    [[ -n ${irq_cpu[$port]-} ]] || return 1
  done
}

# core_is_free CPU BUSY
core_is_free() {
  local sibling
  for sibling in ${CPU_SIBLINGS[$1]-}; do
    ! has "$sibling" "$2" || return 1
  done
}

leaves_housekeeping() {
  local capture cpu online=${MACHINE[topology_cpus]-0}
  ((${#workers[@]})) || return 0
  ! has "${online%% *}" "$taken" || return 1
  for capture in "${!workers[@]}"; do
    use_capture "$capture"
    for cpu in ${NODE_CPUS[${LAYOUT_CAPTURE[node]:-none}]-$online}; do
      core_is_free "$cpu" "$taken" && continue 2
    done
    return 1
  done
}
