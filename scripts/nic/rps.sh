import advice/nic
recommend 'Turn software steering off' required per-port by-apply
needs=(PORT.rps)
read_from='/sys/class/net/SUBJECT/queues/rx-*/rps_cpus and rps_flow_cnt'
expected="RPS off, or aimed at one CPU of the card's node; RFS off"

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
  ((${#scattered[@]} == 0)) || unmet "RPS scatters a queue's packets over CPUs $cpus, which can reorder a flow's two directions"
  ((${#remote[@]} == 0)) || unmet "RPS sends packets off the card's node, ${PORT[node]}: it aims at CPU $cpus"
  ((${#on_worker[@]} == 0)) || caution "RPS takes time from a worker: it aims at CPU $cpus"
  [[ -z ${PORT[rps_flow_queues]} ]] || unmet 'RFS is on, and can move a flow between CPUs'
  [[ -z $cpus ]] || need_node
  [[ -z $cpus || -z ${SURICATA[pid]-} ]] || need CAPTURE.worker_cpus
  if [[ -n $cpus ]]; then met "RPS aims each queue at one CPU, $cpus"; else met 'RPS and RFS are off'; fi
}

fix() {
  local scattered remote on_worker queue values=()
  sort_queues
  for queue in "${scattered[@]}" "${remote[@]}" "${on_worker[@]}"; do values+=("rx-$queue/rps_cpus" 0); done
  for queue in ${PORT[rps_flow_queues]}; do values+=("rx-$queue/rps_flow_cnt" 0); done
  want rps "$subject" "${values[@]}"
}
