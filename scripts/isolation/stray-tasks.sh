recommend 'Move other processes off the worker CPUs (taskset)' advised practice by-hand
read_from='/proc/PID/task/*/stat'
expected="only Suricata and the kernel's per-CPU threads run on a worker's CPU"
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
  advise "Move each process, for example with 'taskset -apc $spare ${pids[0]}'. To make the change permanent, \
set CPUAffinity=$spare in the process's systemd unit, or set the cpuset of its container."
}
