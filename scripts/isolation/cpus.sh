recommend 'Isolate the CPUs that capture' advised practice layout by-apply by-reboot
needs=(MACHINE.isolated_cpus)
read_from='/sys/devices/system/cpu/isolated, and cpuset partitions'
expected='worker and interrupt CPUs isolated, each worker pinned to one, and a CPU on each node left for housekeeping'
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
    unmet "isolcpus names flags but not 'domain', so other tasks are still scheduled on $shown"
  elif [[ -n $cpus && -z ${MACHINE[isolated_cpus]} ]] && boot_lists_clash; then
    unmet "the kernel ignored isolcpus, as nohz_full names other CPUs, so other tasks are still scheduled on $shown"
  elif [[ -n $cpus ]]; then
    unmet "other tasks may be scheduled on capture $shown"
  fi
  [[ -z ${MACHINE[isolated_unconfirmed]-} ]] ||
    unseen 'the snapshot does not show whether the kernel obeyed isolcpus; audit the sensor itself'
  for node in ${MACHINE[topology_nodes]}; do
    cpus_without cpus "${NODE_CPUS[$node]-}" "${MACHINE[isolated_cpus]}"
    [[ -n $cpus || -z ${NODE_CPUS[$node]-} ]] || unmet "node $node has no CPU left for housekeeping"
  done
  name_cpus shown "$capture"
  met "other tasks are kept off $shown"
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
      broken "${floating[$list]} workers of $1 share isolated $shown without being pinned, so they pile up on one"
    elif ((count && ${floating[$list]} > count)); then
      name_cpus shown "$open"
      broken "${floating[$list]} unpinned workers of $1 pile up on $shown, as the isolated CPUs take none"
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
      advise "Take isolcpus off the boot line and reboot, or pin the workers of $subject as 'suritune plan' shows."
    want_threads
  done
  [[ -z ${LAYOUT[workers]-} && ${#crowded[@]} != 0 ]] || advised_whole_layout || want_isolation || ((${#crowded[@]})) ||
    advise "Move capture off the first CPU, which cannot be isolated: 'suritune plan' gives the steps."
}
