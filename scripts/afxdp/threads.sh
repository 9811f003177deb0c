recommend 'Run one AF_XDP worker for each RX queue (threads)' required layout per-capture by-apply method=af-xdp
needs=(CAPTURE.threads CAPTURE.first_queue)
read_from="the worker threads of the process, and ethtool -l and -x SUBJECT"
expected='a worker for each RX queue that receives packets'
import advice/isolation advice/receive-side

judge() {
  local workers receiving unread count last=$((CAPTURE[first_queue] + CAPTURE[threads] - 1))
  need PORT.queues && need_table || return
  receiving=${PORT[queues_active]-0-$((PORT[queues] - 1))}
  counted workers "${CAPTURE[threads]}" worker
  cpus_without unread "$receiving" "${CAPTURE[first_queue]}-$last"
  cpus_count count "$unread"
  cpus_ranges unread "$unread"
  if ((count == 0)); then
    met "Suricata reads every RX queue that receives packets, with $workers"
    return
  fi
  ((count == 1)) && unread="RX queue $unread" || unread="RX queues $unread"
  if ((CAPTURE[first_queue])); then
    unmet "no worker reads $unread, because Suricata starts this interface at queue ${CAPTURE[first_queue]}; no counter shows the lost packets"
    advise 'Run a separate Suricata for each AF_XDP interface. One process numbers the queues of all its interfaces with a single counter.'
  else
    unmet "Suricata runs $workers, and no worker reads $unread; no counter shows the lost packets"
    ((CAPTURE[threads] != ${LAYOUT_CAPTURE[threads]:-0})) || caused_by nic.queues
  fi
}

fix() {
  ((${CAPTURE[first_queue]-0} == 0)) || return 0
  [[ -n ${LAYOUT[kept]-} ]] || want_affinity "${CAPTURE[suricata]-}"
  [[ ${LAYOUT_CAPTURE[threads]-} == "${CAPTURE[threads]-}" && -z ${LAYOUT[replaced]-} ]] || want_threads
  [[ -n ${LAYOUT[replaced]-} || ${LAYOUT_CAPTURE[threads]-} == "${PORT[queues]-}" ]] || want_receive_side
}
