recommend 'Stop the timer tick on worker CPUs (nohz_full, rcu_nocbs)' advised practice layout by-apply by-reboot
needs=(MACHINE.tickless_cpus)
read_from='/sys/devices/system/cpu/nohz_full, and /proc/cmdline'
expected="nohz_full lists the workers' CPUs, except CPUs that handle a capture interrupt"
import advice/isolation advice/nic

judge() {
  local port cpus irqs=${MACHINE[capture_irq_cpus]} quiet shown
  ! boot_lists_clash ||
    unmet "isolcpus and nohz_full list different CPUs, so Linux ${MACHINE[kernel]} ignores the later of the two options"
  need_capture_cpus || return
  [[ -z ${MACHINE[tickless_unconfirmed]-} ]] ||
    unseen 'the snapshot does not show whether the kernel accepted nohz_full; run the audit on the sensor'
  # nohz_full may be the reason why nothing is isolated.
  [[ -z ${MACHINE[tickless_cpus]} || -n ${MACHINE[isolated_cpus]-} ]] || need MACHINE.cmdline MACHINE.kernel
  for port in ${MACHINE[ports]-}; do
    fact cpus PORT "$port" irq_effective && irqs+=" $cpus"
  done
  cpus_common cpus "$irqs" "${MACHINE[tickless_cpus]}"
  name_cpus shown "$cpus"
  [[ -z $cpus ]] || unmet "nohz_full covers $shown, where it makes each capture interrupt slower"

  # The boot CPU always keeps its tick.
  cpus_without quiet "${MACHINE[worker_cpus]}" "$irqs" "${MACHINE[topology_cpus]%% *}"
  if [[ -z $quiet ]]; then
    all_tables_seen
    not_applicable "every worker's CPU handles capture interrupts or is the boot CPU, so nohz_full would not help"
  elif [[ ${MACHINE[tickless_possible]-} != no ]]; then
    if [[ -z ${MACHINE[tickless_cpus]} ]] && isolcpus_rules_it_out; then
      judge_offload 'requires the same CPUs in nohz_full and isolcpus'
    else
      judge_cover "$quiet" "${MACHINE[tickless_cpus]}" nohz_full
    fi
  elif [[ ${MACHINE[offload_possible]-} == yes ]]; then
    judge_offload 'does not support nohz_full'
  elif [[ ${MACHINE[offload_possible]-} == no ]]; then
    not_applicable 'this kernel was built without NO_HZ_FULL'
  else
    unseen "this kernel does not support nohz_full, and its configuration could not be read to check for rcu_nocbs"
  fi
}

# The interrupt of a queue that receives nothing never fires.
all_tables_seen() {
  for port in ${MACHINE[ports]-}; do
    use PORT "$port"
    need_table || return
  done
}

# The planned isolcpus holds the interrupts' cores, which must keep their tick. A cpuset partition needs no isolcpus.
isolcpus_rules_it_out() {
  [[ -z ${MACHINE[partition_cpus]-} || -n ${CMDLINE[isolcpus]-} ]] &&
    [[ ${LAYOUT[tickless]-} != "${LAYOUT[isolated]-}" ]] && kernel_keeps_one_list
}

# judge_offload WHAT-THE-KERNEL-DOES
judge_offload() {
  need MACHINE.cmdline || return
  expected="rcu_nocbs on the workers' CPUs, because this kernel $1"
  cpus=${CMDLINE[rcu_nocbs]-}
  cpus=${cpus/#all/${MACHINE[topology_cpus]}}
  judge_cover "$quiet" "${cpus//N/${MACHINE[topology_cpus]##* }}" rcu_nocbs
}

# judge_cover WANTED COVERED OPTION
judge_cover() {
  local missing
  cpus_without missing "$1" "$2"
  name_cpus shown "${missing:-$1}"
  if [[ -n $missing ]]; then unmet "$3 does not cover the workers on $shown"; else met "$3 covers the workers on $shown"; fi
}

fix() {
  local cpus
  if advised_whole_layout; then
    ! boot_lists_clash || advise_without_nohz_full
    return
  fi
  cpus_ranges cpus "${LAYOUT[tickless]-}"
  if [[ -z $cpus ]]; then
    if [[ -n ${MACHINE[tickless_cpus]-} ]] || boot_lists_clash; then advise 'Remove nohz_full from the kernel command line, and reboot.'; fi
  elif [[ ${MACHINE[tickless_possible]-} == no ]]; then
    [[ ${MACHINE[offload_possible]-} != yes || ${CMDLINE[rcu_nocbs]-} == "$cpus" ]] || want cmdline kernel rcu_nocbs "$cpus"
  elif isolcpus_rules_it_out; then
    [[ ${CMDLINE[rcu_nocbs]-} == "$cpus" ]] || want cmdline kernel rcu_nocbs "$cpus"
    [[ -z ${CMDLINE[nohz_full]-} ]] || advise_without_nohz_full
  elif [[ ${LAYOUT[tickless]} != "${MACHINE[tickless_cpus]-}" ]]; then
    want cmdline kernel nohz_full "$cpus" rcu_nocbs "$cpus"
    [[ -n ${MACHINE[kernel]-} || ${LAYOUT[tickless]} == "${LAYOUT[isolated]-}" ]] ||
      advise 'Before Linux 5.18, omit nohz_full. Those kernels require the same CPUs in nohz_full and isolcpus.'
  fi
  [[ $verdict != warn ]] || ((${#steps[@]} + ${#advice[@]})) ||
    advise "Pin the workers and the capture interrupts first. 'suritune plan' lists the steps."
}
