import advice/receive-side
recommend 'Balance the RSS indirection table over the RX queues' required layout per-port by-apply
read_from='ethtool -x SUBJECT'
expected='the same number of RSS table entries for each RX queue in use'

judge() {
  spreads_flows && has_control rss 'the driver has no RSS table' || return 0
  if [[ -n ${PORT[rss_tableless]-} ]]; then
    not_applicable 'the driver has no RSS table'
    return
  fi
  need PORT.rss_slots || return 0
  local wanted=${PORT[queues_hashable]-${PORT[queues]}} workers=$((${CAPTURE[threads]-0} * ${CAPTURE[batches]-1})) cause=
  ((wanted < PORT[queues])) || wanted=${PORT[queues]}
  ! hashing_is_off || cause=' because rxhash is off'
  if card_picks_worker && ((PORT[queues_used] < wanted)) && ! table_names_first "$workers"; then
    unmet "the RSS table uses only ${PORT[queues_used]} of the ${PORT[queues]} RX queues$cause, so some workers get no packets"
  elif table_is_uneven; then
    unmet "the RSS table is uneven: the RX queues have from ${PORT[rss_slots_least]} to ${PORT[rss_slots_most]} of its ${PORT[rss_slots]} entries"
  elif ((PORT[queues_used] >= wanted)) || need_fanout; then
    met "the ${PORT[rss_slots]} entries of the RSS table are distributed evenly over ${PORT[queues_used]} of ${PORT[queues]} RX queues"
  fi
}

# In a new layout, nic.queues and nic.rss-key bring the table with them.
fix() { [[ $verdict != fail ]] || want_receive_side; }
