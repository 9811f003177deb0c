recommend 'Give each DPDK worker a queue and a CPU (threads)' required layout per-capture by-apply method=dpdk
needs=(CAPTURE.threads CAPTURE.threads_asked)
read_from="'threads' under dpdk.interfaces, and worker-cpu-set under threading.cpu-affinity"
expected='CPU affinity on, a CPU in worker-cpu-set for each worker, and a worker for each isolated CPU of that set'
import advice/isolation

judge() {
  local set_cpus set_mode set_threads room asked workers idle
  read_worker_set
  cpus_count room "$set_cpus"
  count_asked_threads asked
  counted workers "${CAPTURE[threads]}" worker
  if ! affinity_is_on; then
    unmet 'Suricata would not start again: DPDK needs set-cpu-affinity, which is off'
  elif ((asked > room)); then
    unmet "Suricata would not start again: 'threads' asks for $asked workers, but worker-cpu-set has only $room CPUs"
  elif [[ ${CAPTURE[threads_asked]} == +([0-9]) ]] && ((10#${CAPTURE[threads_asked]::6} > ${DRIVER[queues_most]-1000000})); then
    unmet "Suricata would not start again: 'threads' asks for ${CAPTURE[threads_asked]} queues, but the NIC has at most ${DRIVER[queues_most]}"
  elif need MACHINE.isolated_cpus; then
    cpus_common idle "$set_cpus" "${MACHINE[isolated_cpus]}"
    cpus_without idle "$idle" "${MACHINE[worker_cpus]-}"
    [[ -z $idle || ${MACHINE[captures]} != *"${SURICATA[captures]}"* ]] ||
      { name_cpus idle "$idle" && caution "worker-cpu-set has isolated $idle, on which no worker runs"; }
  fi
  met "Suricata runs $workers, each with its own RX queue"
}

# count_asked_threads VARIABLE: on all interfaces that draw on the same set of CPUs as this one.
count_asked_threads() {
  local _capture _total=0 _own=$set_cpus set_cpus set_mode set_threads
  for _capture in ${SURICATA[captures]}; do
    use CAPTURE "$_capture"
    read_worker_set
    [[ $set_cpus == "$_own" ]] || continue
    # `auto` takes what there is, but at least one.
    if [[ ${CAPTURE[threads_asked]-} =~ ^[0-9]{1,6}$ ]]; then ((_total += 10#${CAPTURE[threads_asked]})); else ((_total += 1)); fi
  done
  use_capture "$subject"
  printf -v "$1" %s "$_total"
}

fix() {
  want_threads
  [[ -n ${LAYOUT[kept]-} && $verdict == pass ]] || want_affinity "${CAPTURE[suricata]-}"
}
