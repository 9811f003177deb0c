import advice/loss advice/config

recommend 'Do not let VLAN tags split flows (vlan.use-for-tracking)' advised per-suricata on-request
read_from='vlan.use-for-tracking, and the counters decoder.vlan, tcp.syn, tcp.synack, flow.tcp and app_layer.flow.*'
expected='the two directions of a connection are tracked as one flow'

# With one direction tagged, about half of the packets are. Under a tenth, tags cannot explain the signs below.
TAGGED_PERCENT=10
# A split connection is never established, so no protocol is found in it. A sound feed finds one in most.
RECOGNISED_PERCENT=20

judge() {
  local name recognised=0 answers=${COUNTER['tcp.synack']-0} tagged=${COUNTER['decoder.vlan']-0}
  # Without the configuration, the counters still tell: only tracking can split a flow so.
  [[ -z ${SURICATA[config]-} ]] || need_keys || return
  if ! is_true "${CONFIG['vlan.use-for-tracking']-yes}"; then
    met 'Suricata does not use VLAN tags to identify flows'
    return
  fi
  need COUNTER.window && need_counters decoder.pkts decoder.vlan && need_traffic "${COUNTER['decoder.pkts']-0}" || return
  for name in http http2 tls ssh smb smtp ftp rdp dns_tcp dcerpc_tcp krb5_tcp nfs_tcp failed_tcp; do
    recognised=$((recognised + ${COUNTER["app_layer.flow.$name"]-0}))
  done
  if ((tagged * 100 < COUNTER['decoder.pkts'] * TAGGED_PERCENT)); then
    met 'few or no packets have a VLAN tag'
  elif ! need_counters tcp.syn tcp.synack flow.tcp; then
    :
  elif ((answers < FEWEST_EVENTS)); then
    unseen "the traffic has VLAN tags, but $answers handshakes are too few to evaluate; run the audit with a longer --window"
  elif ((recognised * 100 < answers * RECOGNISED_PERCENT)) && answers_open_flows; then
    broken "the traffic has VLAN tags, $answers TCP handshakes created two flows each, and Suricata recognised the protocol in only $recognised sessions"
  else
    met 'the traffic has VLAN tags, and each connection is tracked as one flow'
  fi
}

# A port scan yields no sessions either, but there a SYN/ACK joins the flow of its SYN.
answers_open_flows() { ((${COUNTER['flow.tcp']-0} >= ${COUNTER['tcp.syn']-0} + answers / 2)); }

fix() {
  advise "First confirm with 'tcpdump -e' that the two directions have different tags. After this change, Suricata mixes the flows of VLANs that use the same addresses."
  want yaml "$subject" vlan.use-for-tracking false
}
