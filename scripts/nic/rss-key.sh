import advice/receive-side
recommend 'Hash both directions of a flow alike' required layout per-port by-apply
read_from='ethtool -x SUBJECT'
expected='one queue, or a symmetric hash that spreads flows'

judge() {
  local harm='reach different queues, and can arrive out of order'
  spreads_flows || return 0
  ! card_picks_worker || harm='reach different workers'
  if [[ ${PORT[queues_used]-} == 1 ]]; then
    met 'its table sends every flow to one queue'
  elif [[ ${PORT[rss_hash_symmetric]-} == no ]]; then
    unmet "with ${PORT[queues]} queues, ${PORT[rss_reason]}: a flow's two directions $harm"
  elif [[ ${PORT[rss_spreads]-} == no ]]; then
    unmet "its key is symmetric, but crowds flows into a few of its ${PORT[queues]} queues"
  elif [[ ${PORT[rss_hash_symmetric]-} == yes ]]; then
    met "${PORT[rss_reason]}"
  elif [[ ${PORT[rss_can_be_symmetric]-} == no ]] && { [[ -n ${PORT[rss]-} ]] || has rss "${PORT[unsupported]-}"; }; then
    unproven "it has ${PORT[queues]} queues and does not show how it picks one; with one queue it would not matter"
  elif [[ -n ${PORT[rss]-} ]]; then
    unseen "it has ${PORT[queues]} queues, and ${PORT[rss_reason]-the output does not show its hash}"
  else
    need PORT.rss
  fi
}

fix() {
  [[ $verdict != n/a ]] || will_spread_flows || return 0
  want_receive_side
  [[ $verdict == fail ]] && ! will_spread_flows || return 0
  ! card_picks_worker || advise 'Capture with cluster_flow, which spreads one queue over the workers.'
  [[ ${PORT[driver_known]-} != no || -z ${PORT[rss_key_bytes]-} ]] ||
    advise "suritune does not know the driver ${PORT[driver]}, so it relies on no key. 'suritune apply --profile symmetric-rss' tries one."
}
