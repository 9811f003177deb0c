# Which design the sensor follows, inferred from what runs unless --profile says.
import facts/yaml-keys model/loss

FACT_STAGES+=(model/profile)

# What one untuned core receives without strain: a full gigabit link of mixed traffic.
MODEST_BITS_PER_SECOND=1000000000
MODEST_PACKETS_PER_SECOND=300000
# One core each for housekeeping, the interrupt and a worker.
SINGLE_QUEUE_LEAST_CORES=3

facts_profile() {
  local capture port workers='' irqs=''
  for capture in ${MACHINE[captures]-}; do
    profile_capture "$capture"
    [[ ${CAPTURE[pinned]} == no ]] || workers+=" ${CAPTURE[worker_cpus]}"
  done
  for port in ${MACHINE[ports]-}; do
    use_port "$port"
    set_fact PORT "$port" profile "${CAPTURE[profile]-${OPTION[profile]-basic}}"
    use_port "$port"
    PORT[irq_pinned]=no
    [[ ${PORT[profile]} != basic && ${PORT[irq_cpus]-} == +([0-9 ]) ]] || continue
    PORT[irq_pinned]=yes irqs+=" ${PORT[irq_cpus]}"
  done
  cpus_union 'MACHINE[worker_cpus]' "$workers"
  cpus_union 'MACHINE[capture_irq_cpus]' "$irqs"
  if [[ -n ${OPTION[profile]-} ]]; then
    MACHINE[profile]=${OPTION[profile]}
    why_asked_profile 'MACHINE[profile_reason]'
  fi
  if is_at_ease; then MACHINE[at_ease]=yes; else MACHINE[at_ease]=no; fi
}

why_asked_profile() {
  printf -v "$1" 'chosen with --profile'
  [[ -z ${OPTION['profile.from']-} ]] || printf -v "$1" 'chosen in the site file'
}

profile_capture() {
  local port node nodes='' profile reason
  use_capture "$1"
  for port in ${CAPTURE[ports]-}; do
    fact node PORT "$port" node && ! has "$node" "$nodes" && nodes+=${nodes:+ }$node
  done
  CAPTURE[nodes]=$nodes CAPTURE[inline]=no CAPTURE[pinned]=no
  ! is_inline || CAPTURE[inline]=yes
  ! workers_are_pinned || CAPTURE[pinned]=yes

  infer_profile
  CAPTURE[profile]=${OPTION[profile]-$profile}
  [[ ${CAPTURE[inline]} == no ]] || reason+=', inline'
  if [[ ${MACHINE[profile]-basic} == basic && ${MACHINE[profile]-} != "$profile" ]]; then
    MACHINE[profile]=$profile MACHINE[profile_reason]=$reason
  fi
}

# A cpuset or isolcpus narrows every thread's CPUs too, and that is no pinning.
workers_are_pinned() {
  local open list spare previous=
  cpus_common open "${SURICATA[allowed_cpus]-${MACHINE[topology_cpus]-}}" \
    "${MACHINE[topology_cpus]-${SURICATA[allowed_cpus]-}}"
  [[ -z $open || $open == *' '* ]] || return 1
  cpus_without open "$open" "${MACHINE[isolated_cpus]-}"
  for list in ${CAPTURE[worker_cpus]-}; do
    [[ $list != "$previous" ]] || continue
    [[ $list != +([0-9]) ]] || return 0
    cpus_without spare "$open" "$list"
    [[ -n $spare ]] && affinity_is_on && return
    previous=$list
  done
  return 1
}

# Sets `profile` and `reason`. Workers pinned over an otherwise ordinary capture are still `basic`.
infer_profile() {
  local ports=${CAPTURE[ports]-} fanout=${CAPTURE[cluster_type]-cluster_flow}
  use PORT "${ports%% *}"
  profile=basic reason='workers are pinned, but cluster-type and interrupts match no other profile'
  if [[ ${CAPTURE[pinned]} == no ]]; then
    reason='the workers are not pinned to CPUs'
  elif reads_own_queue; then
    profile=symmetric-rss reason='pinned workers, each with its own RX queue'
  elif [[ $fanout == cluster_qm ]]; then
    profile=symmetric-rss reason='pinned workers with cluster_qm'
  elif [[ $fanout == cluster_cpu ]]; then
    profile=per-cpu reason='pinned workers with cluster_cpu'
  elif ! has_room_for_interrupt_core; then
    [[ -n ${MACHINE[topology]-} ]] || doubt_profile 'the topology'
    [[ -n ${PORT[irq_numbers]-}${PORT[irq_unlisted]-} || ${PORT[kind]-physical} != physical ]] || doubt_profile 'the interrupts'
  elif [[ ${PORT[queues_used]-} == 1 ]]; then
    profile=single-queue reason="pinned workers with $fanout on one queue"
  elif [[ ${PORT[rss_symmetric]-} == no ]] && workers_are_isolated; then
    profile=single-queue reason="isolated workers with $fanout, and no symmetric hash"
  elif [[ -z ${PORT[rss]-} ]] && ! has rss "${PORT[unsupported]-}"; then
    doubt_profile "the NIC's RSS hash"
  fi
}

doubt_profile() { [[ -n ${OPTION[profile]-} ]] || MACHINE[profile_doubt]=$1; }

has_room_for_interrupt_core() {
  local spare cores
  [[ -n ${MACHINE[topology]-} && -n ${PORT[irq_numbers]-}${PORT[irq_unlisted]-} ]] || return 1
  cpus_count cores "${NODE_CPUS[${PORT[node]-none}]-${MACHINE[topology_cpus]}}"
  cpus_without spare "${MACHINE[topology_cpus]}" "${CAPTURE[worker_cpus]}"
  [[ -n $spare ]] && ((cores / MACHINE[topology_smt] >= SINGLE_QUEUE_LEAST_CORES))
}

workers_are_isolated() {
  local shared
  cpus_without shared "${CAPTURE[worker_cpus]}" "${MACHINE[isolated_cpus]-}"
  [[ -z $shared ]]
}

# Where the load was not seen, the links' speed bounds it; a card of unknown speed could carry anything.
# A peak that the operator has given counts in a quiet hour too.
is_at_ease() {
  local port speed bits=0
  [[ ${MACHINE[losing]-} != yes && ${MACHINE[lost_lately]-} != yes ]] || return 1
  ((${OPTION[rate]-0} <= MODEST_BITS_PER_SECOND)) || return 1
  for port in ${MACHINE[ports]-}; do
    use PORT "$port"
    speed=${PORT[speed]-}
    [[ -n $speed || ${PORT[virtual]-} == yes ]] || bits=$((bits + MODEST_BITS_PER_SECOND + 1))
    bits=$((bits + ${speed:-0} * 1000000))
  done
  ((${MACHINE[bits_per_second]-$bits} <= MODEST_BITS_PER_SECOND)) &&
    ((${MACHINE[packets_per_second]-0} <= MODEST_PACKETS_PER_SECOND))
}
