# The boot line, isolation, other tasks, frequency and idle states.
# CMDLINE                         by option, the last value; empty for an option without one
# MACHINE
#   cmdline                       yes, where the boot line was read
#   online_cpus
#   isolated_cpus                 without load balancing: by isolcpus or by an isolated cpuset partition
#   partition_cpus                in a cpuset partition, balanced or not
#   tickless_cpus                 nohz_full
#   isolated_unconfirmed, tickless_unconfirmed    yes: only the boot line says so, which the kernel may have ignored
#   boot_isolcpus                 the CPUs that isolcpus names, with whatever flags
#   tickless_possible, offload_possible    yes or no: the kernel has NO_HZ_FULL, RCU_NOCB_CPU
#   workqueue_cpus                where unbound workqueues may run
#   tasks                         yes, where the whole machine's threads were listed
#   tasks_whole                   yes, where that list is known to be complete
#   daemons                       those that run, of the ones that undo tuning
#   irqbalance_running, irqbalance_boot    its options, where it runs and where it is enabled
#   irqbalance_disabled           yes, where it was seen not to be enabled
#   tuned_profile, tuned_moves_irqs (yes or no), tuned_isolated_cores
#   frequency_driver (or none), turbo (on or off), turbo_file, turbo_value (which turns it on)
#   idle_driver (or none), idle_request (us, of /dev/cpu_dma_latency; or unread)
#   idle_cut_off                  CPUs that show fewer idle states than another
# TASKS_ON        by CPU: NAME:PID of what last ran there, but for Suricata and the kernel's own threads
# RCU_THREADS     by the CPUs allowed: PID:LAST-CPU of each that can be moved
# IRQ_READ_ONLY   by interrupt: yes, where the kernel shows that it cannot be moved
# GOVERNOR_CPUS   by governor
# IDLE_CPUS       by "STATE LATENCY NAME": the CPUs that may enter it, given their own switches and limits

declare -gA CMDLINE=() TASKS_ON=() RCU_THREADS=() IRQ_READ_ONLY=() GOVERNOR_CPUS=() IDLE_CPUS=()

facts_system() {
  local instance pid pids='' key
  for instance in ${MACHINE[suricatas]-}; do
    fact pid SURICATA "$instance" pid && pids+=" $pid"
  done
  SURICATA_PIDS=$pids KNOWN_CPUS=${MACHINE[topology_cpus]-} parse_with facts/system \
    -f "$SCRIPTS/facts/system-tasks.awk" -f "$SCRIPTS/facts/system-power.awk"
  # With no options on record, it is taken to have none.
  ! has irqbalance "${MACHINE[daemons]-}" || MACHINE[irqbalance_running]+=''

  for key in {online,isolated,partition,tickless}_cpus boot_isolcpus tuned_isolated_cores; do
    [[ -z ${MACHINE[$key]-} ]] || cpus_union "MACHINE[$key]" "${MACHINE[$key]}" || unset "MACHINE[$key]"
  done
  if [[ -n ${MACHINE[workqueue_cpus]-} ]]; then
    cpus_from_mask 'MACHINE[workqueue_cpus]' "${MACHINE[workqueue_cpus]}" || unset 'MACHINE[workqueue_cpus]'
  fi
}
