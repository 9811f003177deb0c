# Gives out CPUs afresh, a core at a time. It shares lay_out's variables.
import facts/store

# Fails, with LAYOUT[problem] set, where the machine cannot hold the profile.
place_captures() {
  local capture placed=() cpu online=${MACHINE[topology_cpus]-}
  local -A busy=() pool=() housekept=()
  workers=() irq_cpu=()
  for capture in "${captures[@]}"; do
    use_capture "$capture"
    [[ ${LAYOUT_CAPTURE[profile]} == basic && (${CAPTURE[pinned]} == no || -n $planned_profile) ]] ||
      placed+=("$capture")
  done
  ((${#placed[@]})) || return 0
  if [[ -z $online ]]; then
    LAYOUT[problem]="the CPUs are unknown: ${MACHINE[gap_topology]-}"
    return 1
  fi

  # A core that is reserved in part is not ours to fill.
  for cpu in ${LAYOUT[reserved]} "${online%% *}"; do occupy_core "$cpu"; done
  has "${online%% *}" "${LAYOUT[reserved]}" || housekept[${CPU_NODE[${online%% *}]-none}]=yes
  for capture in "${placed[@]}"; do choose_node "$capture"; done
  for capture in "${placed[@]}"; do place_interrupts "$capture" || return 1; done
  for capture in "${placed[@]}"; do
    [[ -n ${pool[$capture]-} ]] || share_out_cores "$capture" || return 1
  done
  choose_all_workers
  fit_handing_out
}

occupy_core() {
  local sibling
  for sibling in ${CPU_SIBLINGS[$1]-}; do busy[$sibling]=yes; done
}

# free_cores ARRAY CPUS: the first CPU of each core among these that has no role yet.
free_cores() {
  local -n _cores=$1
  local -A _met=()
  local cpu
  _cores=()
  for cpu in $2; do
    [[ -z ${busy[$cpu]-} && -n ${CPU_SIBLINGS[$cpu]-} && -z ${_met[${CPU_SIBLINGS[$cpu]}]-} ]] || continue
    _met[${CPU_SIBLINGS[$cpu]}]=yes
    _cores+=("$cpu")
  done
}

# Each node in use keeps a core for housekeeping, so that its kernel work stays local.
use_node() {
  local cores
  [[ -z ${housekept[$1]-} ]] || return 0
  housekept[$1]=yes
  free_cores cores "${NODE_CPUS[$1]-}"
  ((${#cores[@]} == 0)) || occupy_core "${cores[0]}"
}

choose_node() {
  local port node chosen='' others=''
  use_capture "$1"
  for port in ${CAPTURE[ports]-}; do
    fact node PORT "$port" node
    [[ -n ${NODE_CPUS[${node:-none}]-} ]] || continue
    [[ ${chosen:=$node} == "$node" ]] || others=yes
  done
  if [[ -z $chosen ]]; then
    for chosen in ${MACHINE[topology_nodes]-}; do [[ -z ${NODE_CPUS[$chosen]-} ]] || break; done
    ((${#NODE_CPUS[@]} < 2)) || layout_note "The NUMA node of $1 is unknown, so this plan assumes node $chosen."
  fi
  [[ -z $others ]] ||
    layout_note "The members of $1 are on different NUMA nodes, and its workers are on node $chosen. Move the NICs to slots on the same node."
  LAYOUT_CAPTURE[node]=$chosen
  use_node "${chosen:-none}"
}

place_interrupts() {
  local port node cores
  use_capture "$1"
  [[ ${LAYOUT_CAPTURE[profile]} == single-queue ]] || return 0
  for port in ${CAPTURE[ports]-}; do
    [[ -z ${irq_cpu[$port]-} ]] || continue
    fact node PORT "$port" node && [[ -n ${NODE_CPUS[$node]-} ]] || node=${LAYOUT_CAPTURE[node]:-none}
    use_node "$node"
    free_cores cores "${NODE_CPUS[$node]-$online}"
    ((${#cores[@]})) || too_small "$port's interrupt" "$node" || return 1
    irq_cpu[$port]=${cores[0]}
    occupy_core "${cores[0]}"
  done
}

# too_small WHAT NODE: always fails.
too_small() {
  local after=('a housekeeping core') profile=${LAYOUT_CAPTURE[profile]}
  ((${#irq_cpu[@]} == 0)) || after+=('the interrupt cores')
  [[ -z ${LAYOUT[reserved]} ]] || after+=('the reserved CPUs')
  [[ ${LAYOUT[pinnable]} == "$online" ]] ||
    after+=("the CPUs from ${LAYOUT[online_count]} up, which Suricata ignores while lower-numbered CPUs are offline")
  listed 'after[0]' "${after[@]}"
  [[ $profile != basic ]] || profile='pinned workers'
  LAYOUT[problem]="too few cores for $profile: NUMA node $2 has no core left for $1 after excluding ${after[0]}"
  return 1
}

# Captures that draw on the same CPUs share them out evenly, in whole cores. Those with equal rates get equal shares,
# and so the cores that are left over stay for housekeeping.
share_out_cores() {
  local capture sharing=() cores cpus cpu node allowed other index=0 first=0 share rate
  use_capture "$1"
  node=${LAYOUT_CAPTURE[node]} allowed=${SURICATA[allowed_cpus]-$online} rate=${LAYOUT_CAPTURE[rate]}
  for capture in "${placed[@]}"; do
    use_capture "$capture"
    other=${SURICATA[allowed_cpus]-$online}
    [[ ${LAYOUT_CAPTURE[node]} == "$node" && $other == "$allowed" ]] || continue
    sharing+=("$capture")
    [[ ${LAYOUT_CAPTURE[rate]} == "$rate" ]] || rate=''
  done
  cpus_common cpus "${NODE_CPUS[${node:-none}]-$online}" "$allowed"
  leave_out_unpinnable
  free_cores cores "$cpus"
  for capture in "${sharing[@]}"; do
    use_capture "$capture"
    share=$(((${#cores[@]} + ${#sharing[@]} - 1 - index++) / ${#sharing[@]}))
    [[ -z $rate ]] || share=$((${#cores[@]} / ${#sharing[@]}))
    ((share)) || too_small "the workers of $capture" "$node" || return 1
    other=''
    for cpu in "${cores[@]:first:share}"; do
      other+=" ${CPU_SIBLINGS[$cpu]}"
      occupy_core "$cpu"
    done
    first=$((first + share))
    cpus_common other "$other" "$cpus"
    pool[$capture]=$other
  done
}

leave_out_unpinnable() {
  local ignored
  cpus_without ignored "$cpus" "${LAYOUT[pinnable]}"
  [[ -n $ignored ]] || return 0
  cpus_without cpus "$cpus" "$ignored"
  layout_note "Some CPUs are offline. Suricata pins threads only to CPU numbers below ${LAYOUT[online_count]}, the number of online \
CPUs, so higher-numbered CPUs get no worker. To use them, bring every CPU online, or disable the unwanted CPUs in the BIOS."
}

# An inline pair needs equal numbers of workers, as do two readers of one port's queues.
choose_all_workers() {
  local capture other count theirs changed=yes
  for capture in "${placed[@]}"; do
    use_capture "$capture"
    # An audit's fix moves the workers, and adds none.
    count=$((${CAPTURE[threads]-0} * ${CAPTURE[batches]-1}))
    [[ -z $planned_profile ]] && ((count > 0 && count < ${most[$capture]})) && most[$capture]=$count
    choose_workers "$capture"
  done
  while [[ -n $changed ]]; do
    changed=
    for capture in "${placed[@]}"; do
      for other in "${placed[@]}"; do
        must_match "$capture" "$other" || continue
        cpus_count count "${workers[$capture]}"
        cpus_count theirs "${workers[$other]}"
        ((count > theirs)) || continue
        most[$capture]=$theirs changed=yes
        choose_workers "$capture"
      done
    done
  done
}

must_match() {
  local interface
  use_capture "$1"
  fact interface CAPTURE "$2" interface
  [[ $interface == "${CAPTURE[interface]}" || ${CAPTURE[inline]} == yes && $interface == "${CAPTURE[copy_iface]-}" ]]
}

choose_workers() {
  local cpus
  use_capture "$1"
  if [[ ${LAYOUT_CAPTURE[profile]} == per-cpu ]]; then
    choose_by_remainder "$1"
    return
  fi
  # Where not every CPU can be used, a core of its own is worth more to a worker than a sibling.
  local cpu firsts=() seconds=()
  local -A met=()
  for cpu in ${pool[$1]}; do
    if [[ -z ${met[${CPU_SIBLINGS[$cpu]}]-} ]]; then firsts+=("$cpu"); else seconds+=("$cpu"); fi
    met[${CPU_SIBLINGS[$cpu]}]=yes
  done
  cpus=("${firsts[@]}" "${seconds[@]}")
  cpus_union cpu "${cpus[*]:0:${most[$1]}}"
  workers[$1]=$cpu
}

# cluster_cpu gives a packet received on CPU c to worker c mod N, and workers take their CPUs in
# ascending order. So it stays on its CPU only if worker i has a CPU that leaves the remainder i.
choose_by_remainder() {
  local usable=() chosen cpu count last worth best=0
  for cpu in ${pool[$1]}; do usable[cpu]=yes last=$cpu; done
  count=$((${#usable[@]} < ${most[$1]} ? ${#usable[@]} : ${most[$1]}))
  # A worker on a core of its own is worth four on a sibling (judged).
  for (( ; 4 * count > best; count--)); do
    local -A cores=()
    chosen=() cpu=0
    while ((cpu <= last && ${#chosen[@]} < count)); do
      if [[ -n ${usable[cpu]-} ]]; then chosen+=($((cpu++))); else cpu=$((cpu + count)); fi
    done
    ((${#chosen[@]} == count)) || continue
    for cpu in "${chosen[@]}"; do cores[${CPU_SIBLINGS[$cpu]}]=yes; done
    worth=$((3 * ${#cores[@]} + count))
    ((worth <= best)) || best=$worth workers[$1]=${chosen[*]}
    ((count < ${#usable[@]})) || break
  done
  cpus_count count "${workers[$1]}"
  ((count == ${#usable[@]} || count == ${most[$1]})) || layout_note \
    "cluster_cpu keeps a packet on one CPU only for some CPU numbers, so $1 cannot use every CPU of its node. The symmetric-rss profile can."
}
