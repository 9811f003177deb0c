recommend "Pin each worker to one CPU on the NIC's node (cpu-affinity)" required practice layout per-capture by-apply
needs=(CAPTURE.worker_cpus MACHINE.topology)
read_from='Cpus_allowed_list in /proc/PID/task/*/status'
expected="each worker has a dedicated CPU on the NUMA node of the NIC"
import advice/isolation

# With fewer, pinning only takes a core from the workers.
LEAST_CORES=3

judge() {
  local set_cpus set_mode set_threads shown nice levels=''
  read_worker_set
  if [[ ${MACHINE[topology_cpus]} == *' '* ]] && { affinity_is_on || [[ ${CAPTURE[pinned]} == yes ]]; }; then
    judge_numbers
    judge_cpuset
    judge_sharing
  fi
  if [[ ${CAPTURE[pinned]} == yes ]]; then
    judge_node
    need SURICATA.config
    name_cpus shown "${CAPTURE[worker_cpus]}"
    for nice in ${CAPTURE[worker_nice]-}; do has "$nice" "$levels" || levels+=" $nice"; done
    levels=${levels# }
    met "each worker has a dedicated CPU ($shown)${levels:+, at nice ${levels// / or }}"
  elif ((MACHINE[topology_cores] < LEAST_CORES)); then
    not_applicable 'the workers are not pinned, and the machine has too few cores for pinning to help'
  elif [[ -z $verdict ]]; then
    unmet 'the workers are not pinned to CPUs'
  fi
}

# A CPU taken offline since the start does its harm at the next one, so this goes by the set as it is written.
judge_numbers() {
  local ignored usable workers
  affinity_is_on && [[ $set_mode == exclusive ]] || return 0
  cpus_without ignored "$set_cpus" "0-$((LAYOUT[online_count] - 1))"
  cpus_common usable "$set_cpus" "${LAYOUT[pinnable]}"
  cpus_count usable "$usable"
  read -ra workers <<<"${CAPTURE[worker_cpus]}"
  [[ -n $ignored ]] && ((usable < ${#workers[@]})) || return 0
  name_cpus ignored "$ignored"
  broken "Suricata ignores $ignored in worker-cpu-set: it accepts only CPU numbers below ${LAYOUT[online_count]}, which is the number of online CPUs"
}

# Where the kernel refuses a worker its CPU, Suricata goes on, and the worker keeps the CPUs that it had.
judge_cpuset() {
  local allowed outside asked=${CAPTURE[worker_cpus]}
  if affinity_is_on && [[ $set_mode == exclusive && ${CAPTURE[worker_cpus]} == *[,-]* ]]; then
    asked=$set_cpus
  elif [[ ${CAPTURE[worker_cpus]} == *[,-]* ]]; then
    return
  fi
  cpus_common allowed "${SURICATA[allowed_cpus]-${MACHINE[topology_cpus]}}" "${MACHINE[topology_cpus]}"
  cpus_without outside "$asked" "$allowed"
  [[ -n $outside ]] || return 0
  name_cpus outside "$outside"
  name_cpus allowed "$allowed"
  broken "workers are configured for $outside, but Suricata's cpuset has only $allowed"
}

# Workers of every port and instance count, as they compete for the same CPUs.
judge_sharing() {
  local other lists list count cpus='' most=0 why=''
  local -A workers=() counted=()
  for other in ${NAMES[CAPTURE]-}; do
    fact lists CAPTURE "$other" worker_cpus
    for list in $lists; do workers[$list]=$((${workers[$list]-0} + 1)); done
  done
  for list in ${CAPTURE[worker_cpus]}; do
    [[ -z ${counted[$list]-} ]] || continue
    counted[$list]=yes count=1
    [[ $list == +([0-9]) || ${CAPTURE[pinned]} == yes ]] || continue
    [[ $list == +([0-9]) ]] || cpus_count count "$list"
    if ((${workers[$list]} > count)); then
      cpus+=" $list" most=$((most + ${workers[$list]}))
    elif ((count > 1)) && [[ -z $verdict ]]; then
      name_cpus shown "$list"
      caution "the workers are not pinned to single CPUs, and can move between $shown"
    fi
  done
  [[ -n $cpus ]] || return 0
  name_cpus shown "$cpus"
  [[ -n $set_cpus ]] || ! affinity_is_on || why=", because worker-cpu-set lists no CPU (check that 'cpu:' is indented under it)"
  broken "$most workers are pinned to $shown$why"
}

judge_node() {
  local node near='' far
  ((${#NODE_CPUS[@]} > 1)) || return 0
  for node in ${CAPTURE[nodes]}; do near+=" ${NODE_CPUS[$node]-}"; done
  if [[ $near != *[0-9]* ]]; then
    [[ ${PORT[virtual]-} == yes ]] || unseen "the NUMA node of the NIC is unknown, so the workers may be on a different node"
    return
  fi
  cpus_without far "${CAPTURE[worker_cpus]}" "$near"
  name_cpus shown "$far"
  [[ -z $far ]] || unmet "workers run on $shown, but the NIC is on NUMA node ${CAPTURE[nodes]// / and }"
}

fix() {
  [[ -z $regardless ]] && advised_profile && return
  [[ -z ${LAYOUT[kept]-} || $verdict == @(warn|fail) ]] || return 0
  if want_affinity "${CAPTURE[suricata]-}"; then
    [[ ${LAYOUT_CAPTURE[profile]} == basic || -n ${LAYOUT[replaced]-} ]] ||
      advise 'After the restart, run the audit again. The RX queues and their interrupts must match the new worker CPUs.'
  elif affinity_is_on; then
    want yaml "${CAPTURE[suricata]}" threading.set-cpu-affinity no
    [[ -z ${LAYOUT[problem]-} ]] || advise "This change unpins the workers. They cannot be pinned here: ${LAYOUT[problem]}."
  elif [[ $verdict == @(warn|fail) ]]; then
    advise "Start Suricata without taskset or CPUAffinity=. Or pin the workers: 'suritune plan' lists the steps."
  fi
  want_threads
}
