recommend 'Isolate the capture CPUs with isolcpus' advised practice layout by-apply by-reboot
needs=(MACHINE.isolated_cpus)
read_from='/sys/devices/system/cpu/isolated, and cpuset partitions'
expected='the CPUs of workers and capture interrupts are isolated, each worker is pinned to one CPU, and each NUMA node keeps a CPU for other tasks'
import advice/isolation

crowded=()

judge() {
  local capture cpus shown node
  for capture in ${MACHINE[captures]-}; do judge_crowding "$capture"; done
  need_capture_cpus || return
  capture_cpus capture
  cpus_without cpus "$capture" "${MACHINE[isolated_cpus]}" "${MACHINE[partition_cpus]-}"
  name_cpus shown "$cpus"
  if [[ -n $cpus && ${CMDLINE[isolcpus]-} == [a-z]* && ${CMDLINE[isolcpus]} != *domain* ]]; then
    unmet "isolcpus has flags but not the 'domain' flag, so other tasks can still run on $shown"
  elif [[ -n $cpus && -z ${MACHINE[isolated_cpus]} ]] && boot_lists_clash; then
    unmet "the kernel ignored isolcpus because nohz_full lists different CPUs, so other tasks can still run on $shown"
  elif [[ -n $cpus ]]; then
    unmet "other tasks can run on capture $shown"
  fi
  [[ -z ${MACHINE[isolated_unconfirmed]-} ]] ||
    unseen 'the snapshot does not show whether the kernel accepted isolcpus; run the audit on the sensor'
  for node in ${MACHINE[topology_nodes]}; do
    cpus_without cpus "${NODE_CPUS[$node]-}" "${MACHINE[isolated_cpus]}"
    [[ -n $cpus || -z ${NODE_CPUS[$node]-} ]] || unmet "every CPU of NUMA node $node is isolated, so the node has no CPU for other tasks"
  done
  name_cpus shown "$capture"
  met "other tasks are not scheduled on $shown"
}

# The scheduler moves no thread onto, or between, isolated CPUs.
judge_crowding() {
  local list open count shown
  local -A floating=()
  [[ -n ${MACHINE[isolated_cpus]} ]] || return 0
  use_capture "$1"
  for list in ${CAPTURE[worker_cpus]-}; do
    [[ $list == +([0-9]) ]] || floating[$list]=$((${floating[$list]-0} + 1))
  done
  for list in "${!floating[@]}"; do
    cpus_without open "$list" "${MACHINE[isolated_cpus]}"
    cpus_count count "$open"
    if ((count == 0 && ${floating[$list]} > 1)); then
      name_cpus shown "$list"
      broken "${floating[$list]} workers of $1 share isolated $shown and are not pinned, so they all run on one CPU"
    elif ((count && ${floating[$list]} > count)); then
      name_cpus shown "$open"
      broken "${floating[$list]} unpinned workers of $1 must share $shown, because the scheduler does not use the isolated CPUs"
    else
      continue
    fi
    crowded+=("$1")
  done
}

fix() {
  local subject
  for subject in "${crowded[@]}"; do
    use_capture "$subject"
    want_affinity "${CAPTURE[suricata]-}" ||
      advise "Remove isolcpus from the kernel command line and reboot. Or pin the workers of $subject: 'suritune plan' lists the steps."
    want_threads
  done
  [[ -z ${LAYOUT[workers]-} && ${#crowded[@]} != 0 ]] || advised_whole_layout || want_isolation || ((${#crowded[@]})) ||
    advise "The first CPU cannot be isolated, so move its worker or capture interrupt to another CPU. 'suritune plan' lists the steps."
}
