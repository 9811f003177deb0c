recommend 'Match the worker count (threads) to the CPUs and RX queues' required layout per-capture by-apply from-yaml method=af-packet
needs=(CAPTURE.threads CAPTURE.threads_asked)
read_from="the worker threads of the process, and 'threads' under af-packet"
expected='all configured workers start, each worker has a CPU, and cluster_qm or cluster_cpu has one worker per RX queue'
import advice/config advice/isolation advice/nic

judge() {
  local set_cpus set_mode set_threads workers port queues room threads=$((CAPTURE[threads] * ${CAPTURE[batches]:-1}))
  if [[ ${SURICATA[runmode]-workers} != workers ]]; then
    not_applicable "the run mode is ${SURICATA[runmode]}, in which 'threads' does not set the number of workers"
    return
  fi
  read_worker_set
  counted workers "$threads" worker
  [[ ${CAPTURE[threads_asked]} != auto ]] || workers+=" (from 'threads: auto')"
  judge_cap

  if affinity_is_on && [[ -n $set_cpus ]]; then
    cpus_count room "$set_cpus"
    if ((threads > room)); then
      unmet "Suricata runs $workers, but worker-cpu-set has only $room CPUs"
      caused_by suricata.affinity
    fi
  fi
  [[ -n ${SURICATA[allowed_cpus]-} ]] || { need MACHINE.topology && need_cgroup CPUs; }
  cpus_count room "${SURICATA[allowed_cpus]-${MACHINE[topology_cpus]-}}"
  ((threads <= room || room == 0)) || [[ $verdict == fail ]] || unmet "Suricata runs $workers, but the process may use only $room CPUs"

  if card_picks_worker && need CAPTURE.ports; then
    for port in ${CAPTURE[ports]-}; do
      if ! receiving_queues queues "$port"; then
        unseen "the number of $port's queues could not be read"
      elif ((queues != threads)); then
        counted queues "$queues" queue
        unmet "Suricata runs $workers for $port's $queues, but ${CAPTURE[cluster_type]} needs one worker per queue"
        ((threads != ${LAYOUT_CAPTURE[threads]:-0})) || caused_by nic.queues
      else
        use PORT "$port"
        need_table
      fi
    done
  fi
  met "Suricata runs $workers"
}

# receiving_queues VARIABLE PORT: its table may name fewer than it has.
receiving_queues() { fact "$1" PORT "$2" queues_used || fact "$1" PORT "$2" queues; }

# Suricata lowers the number without a warning.
judge_cap() {
  local text asked=${CAPTURE[threads_asked]} cap='the online CPUs times detect-thread-ratio'
  local place='under threading' key=detect-thread-ratio
  [[ $asked == [1-9]?([0-9])?([0-9])?([0-9]) ]] && ((CAPTURE[threads] < asked)) || return 0
  [[ -z $set_threads ]] ||
    cap="'threads: $set_threads' in worker-cpu-set" place='in worker-cpu-set under threading.cpu-affinity' key=threads
  text="'threads: $asked' started only $workers, because Suricata limits the number to $cap"
  if [[ ${CAPTURE[profile]} == basic ]]; then caution "$text"; else unmet "$text"; fi
  advise_edit "$place" "raise $key if you want more workers and have a CPU for each"
}

fix() {
  local port queues
  want_threads
  [[ -n ${LAYOUT[kept]-} ]] || want_affinity "${CAPTURE[suricata]-}"
  card_picks_worker && [[ -z ${LAYOUT[replaced]-} ]] || return 0
  for port in ${CAPTURE[ports]-}; do
    receiving_queues queues "$port" || continue
    [[ $queues != "${LAYOUT_CAPTURE[threads]}" ]] || continue
    advise "Give $port one RX queue per worker (${LAYOUT_CAPTURE[threads]}) with 'ethtool -L'. \
Or keep the queues, if you have a CPU for each queue, and make this change:"
    advise_edit "in the af-packet entry for ${CAPTURE[interface]}" "set 'threads: $queues'"
  done
}
