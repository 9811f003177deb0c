recommend 'With SMT (Hyper-Threading), use free cores first' advised practice by-hand
read_from="lstopo; the workers' Cpus_allowed_list"
expected='no two workers on the same core while their NUMA node has unused cores'
import advice/firmware advice/isolation

judge() {
  on_metal && need MACHINE.topology || return
  if ((MACHINE[topology_smt] < 2)); then
    local why=${BIOS[smt_shown]-}
    [[ ${MACHINE[smt_control]-} != @(off|forceoff) ]] || why='the kernel turned it off'
    met "SMT is off or not supported${why:+ ($why)}: each CPU is a whole core"
    return
  fi
  local node cpu cpus example
  local -A role=()
  for cpu in ${MACHINE[topology_cpus]}; do
    example=${CPU_SIBLINGS[$cpu]}
    [[ $example != *' '* ]] || break
  done
  met "SMT is on: CPUs ${example// / and } share a core"
  [[ -n ${MACHINE[other_capture]-} ]] || all_workers_seen || found="SMT is on, and CPUs ${example// / and } share a core; $found"
  cpus_union cpus "${MACHINE[capture_irq_cpus]-}"
  for cpu in $cpus; do role[$cpu]=interrupts; done
  cpus_union cpus "${MACHINE[worker_cpus]-}"
  for cpu in $cpus; do role[$cpu]=worker; done
  moves=()
  for node in ${MACHINE[topology_nodes]}; do judge_node "$node"; done
}

judge_node() {
  local cpu sibling workers used doubled=() idle=() from to
  for cpu in ${NODE_CPUS[$1]-}; do
    [[ $cpu == "${CPU_SIBLINGS[$cpu]%% *}" ]] || continue
    workers=0 used=
    for sibling in ${CPU_SIBLINGS[$cpu]}; do
      used+=${role[$sibling]-}
      [[ ${role[$sibling]-} == worker ]] && ((workers++)) && doubled+=("$sibling")
    done
    [[ -n $used ]] || idle+=("$cpu")
  done
  # Each node keeps a core for housekeeping, so that one is not spare.
  idle=("${idle[@]:1}")
  ((${#doubled[@]} && ${#doubled[@]} <= ${#idle[@]})) || return 0
  cpus_ranges from "${doubled[*]}"
  cpus_ranges to "${idle[*]:0:${#doubled[@]}}"
  unmet "the workers on CPUs $from share their cores with other workers, while NUMA node $1 has unused cores"
  caused_by suricata.affinity
  moves+=("Move the workers on CPUs $from to CPUs $to, in the cpu-affinity section of suricata.yaml, and restart Suricata. Move their interrupts and their CPU isolation too.")
}

fix() {
  local move
  for move in "${moves[@]}"; do advise "$move"; done
}
