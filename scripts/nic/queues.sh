import advice/receive-side
recommend 'Match the receive queues to the profile' required layout per-port by-apply
needs=(PORT.queues)
read_from='ethtool -l SUBJECT'
expected='one queue, or one for each worker where the card picks the worker'

judge() {
  local queues workers names
  counted queues "${PORT[queues]}" queue
  if card_picks_worker; then
    need CAPTURE.threads || return
    workers=$((CAPTURE[threads] * ${CAPTURE[batches]-1}))
    counted names "$workers" worker
    expected="one queue for each worker, with ${CAPTURE[cluster_type]}"
    if table_names_first "$workers"; then
      ((PORT[queues] == workers)) || queues="$workers of its $queues in use"
    elif ((PORT[queues] > ${PORT[queues_hashable]-PORT[queues]})); then
      unmet "it has $queues, and its hash reaches only ${PORT[queues_hashable]} of them"
    elif ((PORT[queues] != workers)); then
      unmet "it has $queues for $names"
    fi
    met "it has $queues for $names"
  elif [[ ${PORT[profile]} == single-queue ]]; then
    expected='one queue, in the single-queue profile'
    ((${PORT[queues_used]-PORT[queues]} == 1)) || unmet "it has $queues"
    met 'one queue receives every flow'
  elif [[ -z ${SURICATA[pid]-} ]]; then
    unseen "it has $queues, and no running Suricata was seen to compare them with"
    caused_by suricata.running
  elif need_fanout && { ((PORT[queues] == 1)) || need_profile; }; then
    met "it has $queues; ${CAPTURE[cluster_type]} does not tie them to the workers"
  fi
}

fix() {
  local queues
  planned_queues queues
  [[ $verdict != fail && $queues == "${PORT[queues]-}" ]] || want_receive_side
  [[ $verdict == fail ]] || return 0
  if card_picks_worker && [[ ${PORT[rss_can_be_symmetric]-} == no || $queues != "${LAYOUT_PORT[queues]-}" ]]; then
    advise 'Capture with cluster_flow: this port cannot keep a flow on one of several queues.'
  elif card_picks_worker && ((queues != CAPTURE[threads] * ${CAPTURE[batches]-1})); then
    advise "Run $queues workers on ${CAPTURE[interface]}, one for each queue."
  fi
}
