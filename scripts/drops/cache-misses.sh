import advice/loss

recommend 'Keep packets in the L3 cache' advised practice by-hand
read_from='perf stat -e LLC-loads,LLC-load-misses, on the interrupt and worker CPUs'
expected='under 10% of L3 loads missing on an interrupt CPU, and under 30% on a worker'

# In millionths. SEPTun's interrupt CPU missed 15% before tuning and 0.2% after; Red Piranha's workers 3%.
# A worker also walks flow tables and rules that no cache can hold, so it gets more room (judged).
INTERRUPT_LIMIT=100000
WORKER_LIMIT=300000
# A CPU with fewer loads than this is idle, and its cache is cold.
FEWEST_LOADS=1000000

judge() {
  local cpus cpu limit share loads=0 misses=0 all_loads=0 all_misses=0 over='' uncounted=''
  cpus_union cpus "${MACHINE[worker_cpus]-}" "${MACHINE[capture_irq_cpus]-}"
  if [[ ${MACHINE[virtual]-} == yes && ${MACHINE[cache]-} != counted ]]; then
    not_applicable 'this virtual machine shows no cache counters'
  elif [[ ${MACHINE[cache]-} == unsupported ]]; then
    not_applicable 'perf has no L3 load events for this CPU'
  elif [[ -z ${MACHINE[suricatas]-} ]]; then
    unseen 'no running Suricata was seen; start it, then audit again'
    caused_by suricata.running
  elif [[ -z $cpus ]]; then
    not_applicable 'no worker or interrupt is pinned, so no CPU does capture work alone'
  fi
  [[ -z $verdict ]] && need MACHINE.cache || return 0
  for cpu in $cpus; do
    [[ -n ${CPU_L3_LOADS[$cpu]-} ]] || uncounted+=" $cpu"
    ((${CPU_L3_LOADS[$cpu]-0} >= FEWEST_LOADS)) || continue
    all_loads=$((all_loads + ${CPU_L3_LOADS[$cpu]})) all_misses=$((all_misses + ${CPU_L3_MISSES[$cpu]-0}))
    limit=$INTERRUPT_LIMIT
    ! has "$cpu" "${MACHINE[worker_cpus]-}" || limit=$WORKER_LIMIT
    exceeds "${CPU_L3_MISSES[$cpu]-0}" "${CPU_L3_LOADS[$cpu]}" "$limit" || continue
    over+=" $cpu" loads=$((loads + ${CPU_L3_LOADS[$cpu]})) misses=$((misses + ${CPU_L3_MISSES[$cpu]}))
  done
  if [[ -n $over ]]; then
    cpus_ranges over "$over"
    show_percent share "$misses" "$loads"
    unmet "$share of L3 loads miss on CPU $over"
    caused_by suricata.affinity nic.irq-affinity nic.ring bios.ddio
    advise "Check that CPU $over and the NIC share a NUMA node. Then try smaller RX rings (ethtool -G), which let packets stay in the cache, for as long as the NIC drops nothing."
  elif [[ -n $uncounted ]]; then
    cpus_ranges uncounted "$uncounted"
    unseen "perf gave no count for CPU $uncounted; audit again while nothing else uses the CPU's counters"
  elif ((all_loads)); then
    show_percent share "$all_misses" "$all_loads"
    met "$share of L3 loads miss on the interrupt and worker CPUs"
  else
    unseen 'the interrupt and worker CPUs were idle; audit again under load'
  fi
}
