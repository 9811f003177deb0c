import advice/receive-side
recommend 'Spread the RSS table evenly over the queues' required layout per-port by-apply
read_from='ethtool -x SUBJECT'
expected='an equal share of the table for each queue in use'

judge() {
  spreads_flows && has_control rss 'the driver has no RSS table' || return 0
  if [[ -n ${PORT[rss_tableless]-} ]]; then
    not_applicable 'the driver has no RSS table'
    return
  fi
  need PORT.rss_slots || return 0
  local wanted=${PORT[queues_hashable]-${PORT[queues]}} workers=$((${CAPTURE[threads]-0} * ${CAPTURE[batches]-1})) cause=
  ((wanted < PORT[queues])) || wanted=${PORT[queues]}
  ! hashing_is_off || cause=', as receive hashing is off'
  if card_picks_worker && ((PORT[queues_used] < wanted)) && ! table_names_first "$workers"; then
    unmet "its table names ${PORT[queues_used]} of its ${PORT[queues]} queues$cause, so some workers get nothing"
  elif table_is_uneven; then
    unmet "its queues have from ${PORT[rss_slots_least]} to ${PORT[rss_slots_most]} of the ${PORT[rss_slots]} slots"
  elif ((PORT[queues_used] >= wanted)) || need_fanout; then
    met "its ${PORT[rss_slots]} slots are spread evenly over ${PORT[queues_used]} of ${PORT[queues]} queues"
  fi
}

# In a new layout, nic.queues and nic.rss-key bring the table with them.
fix() { [[ $verdict != fail ]] || want_receive_side; }
