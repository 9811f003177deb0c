# The boot line, isolation, other tasks, frequency and idle states.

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
