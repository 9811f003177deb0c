import advice/nic
recommend 'Turn RPS and RFS (software steering) off' required per-port by-apply
needs=(PORT.rps)
read_from='/sys/class/net/SUBJECT/queues/rx-*/rps_cpus and rps_flow_cnt'
expected="RFS off, and RPS off or set to one CPU of the NIC's NUMA node"

# Sorts the queues that steer by what is wrong with them.
sort_queues() {
  local entry cpus
  scattered=() remote=() on_worker=()
  for entry in ${PORT[rps_masks]}; do
    cpus_from_mask cpus "${entry#*:}" || continue
    if [[ $cpus == *' '* ]]; then
      scattered+=("${entry%:*}")
    elif ! is_local_cpu "$cpus"; then
      remote+=("${entry%:*}")
    elif [[ ${PORT[profile]} == single-queue ]] && has "$cpus" "${MACHINE[worker_cpus]}"; then
      on_worker+=("${entry%:*}")
    fi
  done
}

judge() {
  local scattered remote on_worker cpus
  sort_queues
  cpus_ranges cpus "${PORT[rps_cpus]}"
  ((${#scattered[@]} == 0)) || unmet "RPS distributes the packets of one RX queue over CPUs $cpus, so the two directions of a flow can arrive out of order"
  ((${#remote[@]} == 0)) || unmet "RPS sends packets to CPU $cpus, away from the NIC's NUMA node (node ${PORT[node]})"
  ((${#on_worker[@]} == 0)) || caution "RPS sends packets to CPU $cpus, which takes CPU time from a worker"
  [[ -z ${PORT[rps_flow_queues]} ]] || unmet 'RFS is on, and can move a flow between CPUs'
  [[ -z $cpus ]] || need_node
  [[ -z $cpus || -z ${SURICATA[pid]-} ]] || need CAPTURE.worker_cpus
  if [[ -n $cpus ]]; then met "RPS sends the packets of each RX queue to one CPU ($cpus)"; else met 'RPS and RFS are off'; fi
}

fix() {
  local scattered remote on_worker queue values=()
  sort_queues
  for queue in "${scattered[@]}" "${remote[@]}" "${on_worker[@]}"; do values+=("rx-$queue/rps_cpus" 0); done
  for queue in ${PORT[rps_flow_queues]}; do values+=("rx-$queue/rps_flow_cnt" 0); done
  want rps "$subject" "${values[@]}"
}
