import advice/isolation advice/receive-side
recommend 'Use a symmetric RSS hash key (ethtool -X)' required layout per-port by-apply
read_from='ethtool -x SUBJECT'
expected='one RX queue, or a symmetric RSS hash that distributes flows over all queues'

judge() {
  local harm='reach different queues and can arrive out of order'
  spreads_flows || return 0
  ! card_picks_worker || harm='reach different workers'
  if [[ ${PORT[queues_used]-} == 1 ]]; then
    met 'the RSS table sends every flow to one RX queue'
  elif [[ ${PORT[rss_hash_symmetric]-} == no ]]; then
    unmet "the interface has ${PORT[queues]} RX queues and ${PORT[rss_reason]}, so the two directions of a flow $harm"
  elif [[ ${PORT[rss_spreads]-} == no ]]; then
    unmet "the RSS key is symmetric, but sends most flows to only a few of the ${PORT[queues]} RX queues"
  elif [[ ${PORT[rss_hash_symmetric]-} == yes ]]; then
    met "${PORT[rss_reason]}"
  elif [[ ${PORT[rss_can_be_symmetric]-} == no ]] && { [[ -n ${PORT[rss]-} ]] || has rss "${PORT[unsupported]-}"; }; then
    unproven "the interface has ${PORT[queues]} RX queues and does not show its RSS hash (with one queue, the hash would not matter)"
  elif [[ -n ${PORT[rss]-} ]]; then
    unseen "the interface has ${PORT[queues]} RX queues, and ${PORT[rss_reason]-ethtool does not show the RSS hash}"
  else
    need PORT.rss
  fi
}

fix() {
  [[ $verdict != n/a ]] || will_spread_flows || return 0
  want_receive_side
  [[ $verdict == fail ]] && ! will_spread_flows || return 0
  ! reads_own_queue || want_threads_of_port
  ! card_picks_worker || reads_own_queue || advise "In suricata.yaml, set 'cluster-type: cluster_flow' in the af-packet entry of ${CAPTURE[interface]}, and restart Suricata. The kernel then distributes the flows of the one RX queue over the workers."
  [[ ${PORT[driver_known]-} != no || -z ${PORT[rss_key_bytes]-} ]] ||
    advise "suritune does not know the driver ${PORT[driver]}, so it does not assume that a new RSS key works. To try a symmetric key, run 'suritune apply --profile symmetric-rss'."
}
