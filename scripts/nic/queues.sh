import advice/isolation advice/receive-side
recommend 'Set the number of RX queues (ethtool -L)' required layout per-port by-apply
needs=(PORT.queues)
read_from='ethtool -l SUBJECT'
expected='one RX queue, or one RX queue for each worker with cluster_qm or cluster_cpu'

judge() {
  local queues workers names
  counted queues "${PORT[queues]}" 'RX queue'
  if card_picks_worker; then
    need CAPTURE.threads || return
    workers=$((CAPTURE[threads] * ${CAPTURE[batches]-1}))
    counted names "$workers" worker
    expected="one RX queue for each worker, because cluster-type is ${CAPTURE[cluster_type]-}"
    ! reads_own_queue || expected='one RX queue for each worker'
    if table_names_first "$workers"; then
      ((PORT[queues] == workers)) || queues="$workers of its $queues in use"
    elif ((PORT[queues] > ${PORT[queues_hashable]-PORT[queues]})); then
      unmet "the interface has $queues, but RSS can use only ${PORT[queues_hashable]} of them"
    elif ((PORT[queues] != workers)); then
      unmet "the interface has $queues for $names"
    fi
    met "the interface has $queues for $names"
  elif [[ ${PORT[profile]} == single-queue ]]; then
    expected='one RX queue, because the profile is single-queue'
    ((${PORT[queues_used]-PORT[queues]} == 1)) || unmet "the interface has $queues"
    met 'one RX queue receives every flow'
  elif [[ -z ${SURICATA[pid]-} ]]; then
    unseen "the interface has $queues, and no running Suricata was found, so the number of workers is unknown"
    caused_by suricata.running
  elif need_fanout && { ((PORT[queues] == 1)) || need_profile; }; then
    met "the interface has $queues, and with ${CAPTURE[cluster_type]} that need not match the number of workers"
  fi
}

fix() {
  local queues
  planned_queues queues
  [[ $verdict != fail && $queues == "${PORT[queues]-}" ]] || want_receive_side
  [[ $verdict == fail ]] || return 0
  ! reads_own_queue || { want_threads_of_port && return; }
  if card_picks_worker && [[ ${PORT[rss_can_be_symmetric]-} == no || $queues != "${LAYOUT_PORT[queues]-}" ]]; then
    advise "With several RX queues, $subject cannot keep both directions of a flow on one queue. In suricata.yaml, set 'cluster-type: cluster_flow' in the af-packet entry of ${CAPTURE[interface]}, and restart Suricata."
  elif card_picks_worker && ((queues != CAPTURE[threads] * ${CAPTURE[batches]-1})); then
    advise "Run $queues workers on ${CAPTURE[interface]}, one for each RX queue. In suricata.yaml, set 'threads' in the af-packet entry of that interface, and restart Suricata."
  fi
}
