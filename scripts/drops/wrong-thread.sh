import causes/shared/run

recommend 'Keep each flow on one worker' required measured per-suricata by-hand
read_from='tcp.pkt_on_wrong_thread'
expected='under 0.1% of TCP packets on another worker than the rest of their flow'

judge() {
  local moved=${COUNTER['lost/wrong-thread']-0} packets=${COUNTER['decoder.tcp']-0} share
  need_window && need_decoded && need_counters decoder.tcp || return
  find_causes
  [[ -z $verdict ]] && need_seen wrong-thread && need_traffic "$packets" 'TCP packets' || return 0
  share_of share "$moved" "$packets" 'TCP packets'
  doubt_handful "$moved" "$packets" "$share reached the wrong worker"
  met "$share reached the wrong worker"
}
