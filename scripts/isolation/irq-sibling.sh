recommend 'Keep the SMT sibling of the interrupt CPU idle' advised practice layout per-port by-apply
read_from='the CPU affinity of the interrupt of SUBJECT and of the Suricata threads'
expected='nothing runs on the second SMT thread of the core that handles the interrupt'
import advice/isolation

judge() {
  local cpu own siblings='' busy open shown
  tasks=''
  need CAPTURE.worker_cpus || return
  if [[ ${PORT[profile]} != single-queue ]]; then
    need_profile && not_applicable "the ${PORT[profile]} profile does not reserve a core for interrupts"
    return
  fi
  need MACHINE.topology MACHINE.isolated_cpus PORT.irq_cpus || return
  cpus_without own "${PORT[irq_cpus]}" "${MACHINE[worker_cpus]}"
  if [[ ${PORT[irq_pinned]} == no || -z $own ]]; then
    not_applicable 'the interrupt has no dedicated CPU'
    return
  fi
  for cpu in $own; do
    cpus_without busy "${CPU_SIBLINGS[$cpu]-}" "$cpu"
    siblings+=${busy:+ $busy}
  done
  if [[ -z $siblings ]]; then
    met 'the core that handles the interrupt has no second SMT thread online'
    return
  fi
  name_cpus shown "$siblings"
  shown="the interrupt shares a core with $shown"
  cpus_common busy "$siblings" "${MACHINE[worker_cpus]} ${MACHINE[capture_irq_cpus]}"
  cpus_without open "$siblings" "${MACHINE[isolated_cpus]}"
  if [[ -n $busy ]]; then
    unmet "$shown, where a worker or another capture interrupt runs"
  elif [[ -n $open ]]; then
    unmet "$shown, where other tasks can run"
    caused_by isolation.cpus
  elif all_workers_seen && all_interrupts_seen && need_tasks; then
    for cpu in $siblings; do tasks+=${TASKS_ON[$cpu]:+ ${TASKS_ON[$cpu]}}; done
    [[ -z $tasks ]] || unmet "$shown, where these tasks last ran:$tasks"
    met "$shown, which is isolated and idle"
  fi
}

fix() {
  local spare
  [[ ${LAYOUT_CAPTURE[profile]-} == single-queue ]] || return 0
  advised_whole_layout && return
  if [[ -z ${LAYOUT[kept]-} ]]; then
    want_affinity "${CAPTURE[suricata]-}"
    subject=${PORT[capture]} want_threads
  fi
  [[ ${LAYOUT_PORT[irq_cpus]-} == @(|"${PORT[irq_cpus]-}") || -z ${PORT[irq_glob]-} ]] || want irq "$subject" 0 "${LAYOUT_PORT[irq_cpus]}"
  want_isolation
  [[ -z $tasks ]] || ! spare_cpus spare || advise "Move each of those tasks with 'taskset -apc $spare PID'."
}
