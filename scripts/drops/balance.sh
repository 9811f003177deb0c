import causes/shared/rings

# A worker with this many times the mean of the others has a flow, or a tunnel, that they lack (judged).
UNEVEN_FACTOR=3

recommend 'Distribute the load evenly over the workers' advised measured per-capture by-hand
read_from="each worker's capture.kernel_packets, else each queue's packets in ethtool -S"
expected="no busy worker or queue with over $UNEVEN_FACTOR times the mean of the others"

# On a quiet link one download is most of the traffic, and does no harm. It matters once its worker is this
# busy, in percent, or gets this many packets a second, or drops some (judged).
BUSY_PERCENT=50
BUSY_PPS=50000

judge() {
  local names drops packets=${CAPTURE[share_packets]-}
  read -ra names <<<"${CAPTURE[share_names]-}"
  # Statistics leave out a worker that has never had a packet.
  while ((${#names[@]} && ${#names[@]} < ${CAPTURE[threads]-0})); do
    names+=(idle) packets+=' 0'
  done
  read -ra drops <<<"${CAPTURE[share_drops]-}"
  weigh_workers
  if ((${#names[@]} > 1)); then
    uneven "$packets"
    judge_spread $? "${names[TOP_INDEX]}" "${#names[@]} workers" "${COUNTER[span]}" "${drops[TOP_INDEX]-0}"
  elif ((${CAPTURE[threads]-${#names[@]}} == 1)); then
    not_applicable 'it has one worker'
  elif ! need_window; then
    return
  elif [[ ${PORT[queue_packets]-} == *' '* && ${CAPTURE[cluster_type]-} == cluster_@(qm|cpu) ]]; then
    read -ra names <<<"${PORT[queue_packets]}"
    names=("${names[@]:0:${PORT[queues]-${#names[@]}}}")
    uneven "${names[*]}"
    judge_spread $? "queue $TOP_INDEX" "${#names[@]} queues" $((${MACHINE[window_ms]-0} / 1000)) 0
  elif ((LOAD_OVERWORKED && LOAD_MOST > UNEVEN_FACTOR * LOAD_OTHERS)); then
    unmet "$LOAD_BUSIEST is $LOAD_MOST% busy, while the others average $LOAD_OTHERS%"
    advise_on_elephants "$LOAD_BUSIEST"
  elif ((${MACHINE[user]-0})); then
    unseen "the figures by thread need Suricata's unix socket; run the audit with sudo"
  else
    unseen "the statistics have no figures by thread; turn on unix-command, or set 'threads: yes' in the stats output"
  fi
}

# judge_spread STATUS-OF-UNEVEN NAME AMONG SECONDS DROPS
judge_spread() {
  local share
  need_traffic "$TOP_TOTAL" || return
  share_of share "$TOP_COUNT" "$TOP_TOTAL" packets
  if (($1)); then
    met "the busiest of $3 got $share"
  elif ((TOP_COUNT >= FEWEST_EVENTS && (LOAD_MOST >= BUSY_PERCENT || TOP_COUNT > BUSY_PPS * $4 || $5 >= FEWEST_EVENTS))); then
    unmet "$2, one of $3, got $share"
    caused_by nic.rss-table nic.rss-fields suricata.cluster-type
    advise_on_elephants "$2"
  elif ((LOAD_WORKERS == 0 && TOP_COUNT >= ENOUGH_PACKETS)); then
    unseen "$2, one of $3, got $share, and how busy that keeps it is unknown"
  else
    not_applicable "harmless at this load: $2, one of $3, got $share"
  fi
}

# uneven LIST: whether one number of the list is far above the rest. Sets TOP_INDEX, TOP_COUNT and TOP_TOTAL.
uneven() {
  local counts i
  read -ra counts <<<"$1"
  TOP_INDEX=0 TOP_COUNT=0 TOP_TOTAL=0
  for i in "${!counts[@]}"; do
    TOP_TOTAL=$((TOP_TOTAL + counts[i]))
    ((counts[i] <= TOP_COUNT)) || TOP_INDEX=$i TOP_COUNT=${counts[i]}
  done
  ((${#counts[@]} > 1 && TOP_COUNT * (${#counts[@]} - 1) > UNEVEN_FACTOR * (TOP_TOTAL - TOP_COUNT)))
}
