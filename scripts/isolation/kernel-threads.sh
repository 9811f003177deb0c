recommend 'Keep RCU threads and workqueues off the capture CPUs' advised practice layout by-apply
read_from='/sys/devices/virtual/workqueue/cpumask, and /proc/PID/status'
expected='unbound workqueues and movable RCU threads run only on CPUs that do not capture'
import advice/isolation

judge() {
  local capture cpus shown pids
  need_capture_cpus && need MACHINE.workqueue_cpus MACHINE.isolated_cpus || return
  capture_cpus capture
  cpus_common cpus "$capture" "${MACHINE[workqueue_cpus]}"
  name_cpus shown "$cpus"
  [[ -z $cpus ]] || unmet "unbound workqueues may run on capture $shown"
  need_tasks || return
  find_rcu_threads "$capture"
  counted shown "${#pids[@]}" 'RCU thread'
  ((${#pids[@]} == 0)) || unmet "$shown may run on capture CPUs"
  met 'workqueues and RCU threads do not run on capture CPUs'
  cpus_without cpus "$capture" "${MACHINE[isolated_cpus]}"
  [[ -z $cpus ]] || caused_by isolation.cpus
}

# find_rcu_threads CPUS: sets pids. A thread reaches an isolated CPU only if it is there already.
find_rcu_threads() {
  local allowed thread common open found=()
  for allowed in "${!RCU_THREADS[@]}"; do
    cpus_common common "$allowed" "$1"
    cpus_without open "$common" "${MACHINE[isolated_cpus]-}"
    for thread in ${RCU_THREADS[$allowed]}; do
      if [[ -n $open ]] || has "${thread#*:}" "$common"; then found[10#${thread%:*}]=; fi
    done
  done
  pids=("${!found[@]}")
}

fix() {
  local spare common mask pids capture="${LAYOUT[workers]-} ${LAYOUT[irqs]-}"
  advised_whole_layout && return
  [[ $capture == *[0-9]* ]] && spare_cpus spare || return 0
  cpus_common common "$capture" "${MACHINE[workqueue_cpus]-$capture}"
  cpus_mask mask "$spare"
  [[ -z $common ]] || want file /sys/devices/virtual/workqueue/cpumask value "$mask"
  find_rcu_threads "$capture"
  want_each task rcu "$spare" "${pids[@]}"
  [[ $verdict != warn ]] || ((${#steps[@]})) || advise "Move the workers to other CPUs first. 'suritune plan' lists the steps."
}
