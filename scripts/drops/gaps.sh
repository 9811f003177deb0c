import causes/shared/run

recommend 'Rule out loss before the sensor' advised measured per-suricata by-hand
read_from='tcp.reassembly_gap and tcp.sessions, beside every local loss counter'
expect 'gaps in under LIMIT of TCP sessions, where the sensor itself drops nothing' "$GAP_LIMIT"

judge() {
  need_window && need_decoded && need_counters decoder.tcp tcp.sessions || return
  local counted_gaps="${COUNTER['lost/gaps']-0} reassembly gaps for ${COUNTER['tcp.sessions']-0} new TCP sessions in ${COUNTER[span]} s"
  find_causes
  [[ -z $verdict ]] && need_seen gaps && need_traffic "${COUNTER['decoder.tcp']-0}" 'TCP packets' && met "$counted_gaps"
}
