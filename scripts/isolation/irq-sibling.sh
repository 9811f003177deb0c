recommend 'Leave the sibling of an interrupt core idle' advised practice layout per-port by-apply
read_from='the affinity of the interrupt of SUBJECT, and of the threads of Suricata'
expected='nothing on the other thread of the core that takes the interrupt'
import advice/isolation

judge() {
  local cpu own siblings='' busy open shown
  tasks=''
  need CAPTURE.worker_cpus || return
  if [[ ${PORT[profile]} != single-queue ]]; then
    need_profile && not_applicable "the ${PORT[profile]} profile gives no core to interrupts alone"
    return
  fi
  need MACHINE.topology MACHINE.isolated_cpus PORT.irq_cpus || return
  cpus_without own "${PORT[irq_cpus]}" "${MACHINE[worker_cpus]}"
  if [[ ${PORT[irq_pinned]} == no || -z $own ]]; then
    not_applicable 'its interrupt has no CPU of its own'
    return
  fi
  for cpu in $own; do
    cpus_without busy "${CPU_SIBLINGS[$cpu]-}" "$cpu"
    siblings+=${busy:+ $busy}
  done
  if [[ -z $siblings ]]; then
    met 'its interrupt core has no second thread online'
    return
  fi
  name_cpus shown "$siblings"
  shown="its interrupt shares a core with $shown"
  cpus_common busy "$siblings" "${MACHINE[worker_cpus]} ${MACHINE[capture_irq_cpus]}"
  cpus_without open "$siblings" "${MACHINE[isolated_cpus]}"
  if [[ -n $busy ]]; then
    unmet "$shown, where a worker or another capture interrupt runs"
  elif [[ -n $open ]]; then
    unmet "$shown, where other tasks may be scheduled"
    caused_by isolation.cpus
  elif all_workers_seen && all_interrupts_seen && need_tasks; then
    for cpu in $siblings; do tasks+=${TASKS_ON[$cpu]:+ ${TASKS_ON[$cpu]}}; done
    [[ -z $tasks ]] || unmet "$shown, where these last ran:$tasks"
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
