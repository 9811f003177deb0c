recommend 'Run nothing else on the CPU of a worker' advised practice by-hand
read_from='/proc/PID/task/*/stat'
expected="only Suricata and the kernel's per-CPU threads on a worker's CPU"
import advice/isolation

judge() {
  local cpu task cpus='' names=() shown open
  local -A seen=()
  need_capture_cpus && need_tasks || return
  pids=()
  for cpu in ${MACHINE[worker_cpus]}; do
    for task in ${TASKS_ON[$cpu]-}; do
      cpus+=" $cpu"
      [[ -z ${seen[${task#*:}]-} ]] || continue
      seen[${task#*:}]=yes
      pids+=("${task#*:}") names+=("${task%:*} (${task#*:})")
    done
  done
  name_cpus shown "${cpus:-${MACHINE[worker_cpus]}}"
  if [[ -z $cpus ]]; then
    met "no other task last ran on $shown"
    return
  fi
  listed task "${names[@]}"
  unmet "$task last ran on worker $shown"
  cpus_without open "$cpus" "${MACHINE[isolated_cpus]-}" "${MACHINE[partition_cpus]-}"
  [[ -z $open ]] || caused_by isolation.cpus
}

fix() {
  local spare
  advised_whole_layout && return
  spare_cpus spare
  advise "Move each, as in 'taskset -apc $spare ${pids[0]}', and set CPUAffinity=$spare in its systemd unit \
(or the cpuset of its container) so that it stays there."
}
