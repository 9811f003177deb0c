import causes/shared/run

title='Rule out loss before the sensor'
level=advised
about=suricata
nature=measured
fixed_by=operator
read_from='tcp.reassembly_gap and tcp.sessions, beside every local loss counter'
show_limit tolerated "$GAP_LIMIT"
expected="gaps in under $tolerated of TCP sessions, where the sensor itself loses nothing"

judge() {
  need_window && need_decoded && need_counters decoder.tcp tcp.sessions || return
  local counted_gaps="${COUNTER['lost/gaps']-0} reassembly gaps for ${COUNTER['tcp.sessions']-0} new TCP sessions in ${COUNTER[span]} s"
  find_causes
  [[ -z $verdict ]] && need_seen gaps && need_traffic "${COUNTER['decoder.tcp']-0}" 'TCP packets' && met "$counted_gaps"
}
