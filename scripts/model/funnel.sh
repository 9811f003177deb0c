# The packet's way, as records: what each port, capture and Suricata took in and lost at each stage.
#   part STAGE SUBJECT IN LOST SECONDS COUNTER UNSEEN      LOST is empty where UNSEEN says why
# Other records give the captures of each port, and the figures of queues, CPUs and workers.
#   reason REASON PACKETS FAULT                            why an inline Suricata held packets back
#   read-by METHOD                                         the capture method of a sensor's capture
#   between REASON                                         what adds or removes packets between stages; see differences.jq
import model/memcap-hits model/forwarding core/records

# The causes, in data/suricata-counters.tsv, of packets that Suricata decoded and then could not follow.
MEMCAP_LOSSES=(flow.memcap stream.memcap defrag.memcap defrag.max-frags)
REASSEMBLY_LOSSES=(stream.reassembly.memcap checksums)

print_funnel() {
  local name seconds='' received='' never_received=0 no_port='no capture interface was found' shared='' detached=''
  [[ -z ${MACHINE[window_ms]-} ]] || seconds=${MACHINE[window_ms]}e-3
  ! from_statistics || no_port="not in Suricata's statistics"
  print_unseen feed machine 'read the counters of the switch or packet broker'
  for name in ${MACHINE[ports]-}; do print_port "$name"; done
  [[ -n ${MACHINE[ports]-} ]] || for name in card receive-ring; do print_unseen "$name" machine "$no_port"; done
  print_backlog
  for name in ${MACHINE[captures]-}; do print_capture "$name"; done
  [[ -n ${MACHINE[captures]-} ]] || print_unseen capture-ring machine \
    "${MACHINE[other_capture]:+Suricata captures with }${MACHINE[other_capture]-no capturing Suricata was seen}"
  for name in ${MACHINE[suricatas]-}; do print_engine "$name"; done
  [[ -n ${MACHINE[suricatas]-} ]] || for name in memcaps reassembly; do print_unseen "$name" machine 'no running Suricata was seen'; done
}

# print_unseen STAGE SUBJECT WHY [IN]
print_unseen() { print_record part "$1" "$2" "${4-}" '' "${4:+$seconds}" '' "$3"; }

# A port counts as received only what got past the card and its ring.
print_port() {
  local stage why at_ring in_card kind counters=
  use_port "$1"
  print_record port "$1" "${PORT[captures]-}"
  [[ ${PORT[captures]-} != *' '* ]] || print_record between readers
  [[ ${PORT[xdp]-} != yes ]] || print_record between xdp
  if [[ -z ${PORT[traffic_packets]-} ]]; then
    why=${PORT[gap_traffic]-the snapshot lacks its counters}
    [[ -z ${PORT[detached]-} ]] || why='counted at the DPDK port' detached+=.
    for stage in card receive-ring; do print_unseen "$stage" "$1" "$why"; done
    print_record between unavailable
    return
  fi
  at_ring=$((PORT[traffic_packets] + ${PORT[lost_host]-0})) received=$((received + PORT[traffic_packets]))
  in_card=$((${PORT[lost_card]-0} + ${PORT[lost_errors]-0} + ${PORT[lost_oversize]-0}))
  # veth has no ring before the backlog, and leaves what that drops out of its own count.
  ! fact why DRIVER "${PORT[driver]-}" backlog_uncounted || never_received=${MACHINE[softnet_dropped]-0}
  for kind in card errors oversize; do
    [[ ${PORT[lost_$kind]-0} == 0 ]] || counters+=", ${PORT[lost_${kind}_by]-}"
  done
  ((in_card)) || counters=${PORT[lost_card_by]-}
  why="no counter of ${PORT[driver]-this driver} is known to show it"
  if ((!in_card)) && lacks_loss_counters card errors oversize; then
    print_unseen card "$1" 'its loss counters were not all read' "$at_ring"
  elif [[ -n ${PORT[lost_card]-} ]] || ((in_card)); then
    print_record part card "$1" $((at_ring + in_card)) "$in_card" "$seconds" "${counters#, }" ''
  elif [[ ${PORT[virtual]-} == yes ]]; then
    print_unseen card "$1" 'a virtual interface hides what its host discards' "$at_ring"
  else
    print_unseen card "$1" "$why" "$at_ring"
  fi
  if [[ -n ${PORT[lost_host]-} ]]; then
    print_record part receive-ring "$1" "$at_ring" "${PORT[lost_host]}" "$seconds" "${PORT[lost_host_by]-}" ''
  else
    print_unseen receive-ring "$1" "$why" "$at_ring"
  fi
  print_record queues "$1" "$seconds" "${PORT[queues]-}" "${PORT[queue_packets]-}" "${PORT[irq_effective]-${PORT[irq_cpus]-}}"
}

print_backlog() {
  local cpu
  if from_statistics; then
    print_unseen backlog machine "$no_port"
  elif [[ -n $detached && -z $received ]]; then
    print_unseen backlog machine 'DPDK does not use it'
  elif [[ -z ${MACHINE[softnet_dropped]-} ]]; then
    print_unseen backlog machine "${MACHINE[gap_softnet]-}"
  else
    print_record part backlog machine $((${received:-${MACHINE[softnet_processed]-0}} + never_received)) \
      "${MACHINE[softnet_dropped]}" "$seconds" softnet_stat ''
  fi
  ((never_received == 0)) || print_record between uncounted-backlog
  for cpu in "${!CPU_SOFTIRQ[@]}"; do print_record softirq "$cpu" "${CPU_SOFTIRQ[$cpu]}"; done
}

print_capture() {
  local span busy
  use_capture "$1"
  print_capture_differences
  from_statistics || print_record read-by "${CAPTURE[method]-}"
  busy=${CAPTURE[load_busy]-}
  [[ ${CAPTURE[polling]-} != yes ]] || busy=''
  span=${COUNTER[span]-} span=${span#"$UNKNOWN_SPAN"}
  print_record workers "$1" "$span" "${CAPTURE[share_names]-}" "${CAPTURE[share_packets]-}" "${CAPTURE[share_drops]-}" \
    "${CAPTURE[worker_names]-}" "$busy" "${CAPTURE[load_waiting]-}"
  if [[ -z ${CAPTURE[traffic_packets]-} || -z ${CAPTURE[traffic_drops]-} ]]; then
    print_unseen capture-ring "$1" "${COUNTER[gap_window]-${CAPTURE[gap_traffic]-its counters were not read}}"
    return
  elif [[ -n ${CAPTURE[traffic_shared]-} ]]; then
    # These are the totals of all its Suricata's ports, and count once.
    ! has "${CAPTURE[suricata]}" "$shared" || return 0
    shared+=" ${CAPTURE[suricata]}"
    set -- "${CAPTURE[suricata]}"
  fi
  print_record part capture-ring "$1" "${CAPTURE[traffic_packets]}" "${CAPTURE[traffic_drops]}" "$span" capture.kernel_drops ''
}

print_capture_differences() {
  local other
  [[ ${CAPTURE[filtered]-} != yes && ${SURICATA[filtered]-} != yes ]] || print_record between filter
  [[ ${CAPTURE[bypass]-} != yes ]] || print_record between xdp
  for other in ${SURICATA[captures]-}; do
    has "$other" "${MACHINE[captures]}" && continue
    if [[ -n ${CAPTURE[traffic_shared]-} ]]; then print_record between pooled; else print_record between unselected; fi
  done
}

print_engine() {
  local span stage why=
  use_suricata "$1"
  span=${COUNTER[span]-} span=${span#"$UNKNOWN_SPAN"}
  if [[ -z ${COUNTER[window]-} ]]; then
    why=${COUNTER[gap_window]-its counters were not read}
  elif ! has_counters decoder.pkts; then
    why='the statistics contain only the capture counters'
  fi
  if [[ -n $why ]]; then
    for stage in memcaps reassembly; do print_unseen "$stage" "$1" "$why"; done
    ! forwards || print_unseen forwarding "$1" "$why"
    return
  fi
  ! forwards || print_forwarding "$1"
  print_losses memcaps "$1" decoder.pkts 2 "${MEMCAP_LOSSES[@]}"
  print_losses reassembly "$1" decoder.tcp 1 "${REASSEMBLY_LOSSES[@]}"
  print_record signs "${COUNTER['tcp.syn']-0}" "${COUNTER['tcp.synack']-0}" "${COUNTER['tcp.sessions']-0}" \
    "${COUNTER['lost/gaps']-0}"
}

# print_losses STAGE INSTANCE COUNTER-IN SHOWN CAUSE...: names the counters that grew, or else those of the first few.
print_losses() {
  local cause lost='' why='' grew=() usual=() names
  for cause in "${@:5}"; do
    ! memcap_unseen "$cause" || : "${why:=${COUNTER["unseen/$cause"]}}"
    [[ -n ${COUNTER["lost/$cause"]-} ]] || continue
    lost=$((lost + ${COUNTER["lost/$cause"]}))
    usual+=("${COUNTER["counter/$cause"]}")
    read -ra names <<<"${COUNTER["by/$cause"]-}"
    ((${COUNTER["lost/$cause"]} == 0)) || grew+=("${names[0]}")
  done
  ((lost)) || grew=("${usual[@]:0:$4}")
  printf -v names '%s, ' "${grew[@]}"
  has_counters "$3" || why="the statistics lack $3"
  if [[ -n $why ]] && ((!lost)); then lost='' names=''; fi
  print_record part "$1" "$2" "${COUNTER[$3]-0}" "$lost" "$span" "${names%, }" "$why"
}

print_forwarding() {
  local reason why='' names=''
  weigh_forwarding
  for reason in "${STRAY_REASONS[@]}" "${FAULT_REASONS[@]}"; do
    ((${HELD_BACK[$reason]})) || continue
    print_record reason "$reason" "${HELD_BACK[$reason]}" yes
    names+=" ${COUNTER["by/$reason"]-${COUNTER['by/blocked-later']-}}"
  done
  ((BY_RULES == 0)) || print_record reason rules "$BY_RULES" no
  ((UNEXPLAINED == 0)) || print_record reason unexplained "$UNEXPLAINED" ''
  if can_block; then reason=blocked; else reason=unsent; fi
  names=${names:- ${COUNTER["counter/$reason"]}} names=${names# } why=${COUNTER["unseen/$reason"]-}
  ! exceeds "$UNEXPLAINED" "$FORWARD_IN" "$LOSS_LIMIT" || why="$UNEXPLAINED packets were blocked for a reason that is not counted"
  [[ -z $why ]] || ((FORWARD_LOST)) || FORWARD_LOST='' names=''
  print_record part forwarding "$1" "$FORWARD_IN" "$FORWARD_LOST" "$span" "${names// /, }" "$why"
}
