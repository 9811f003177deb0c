import loss

title='Rule out loss before the sensor'
level=advised
about=suricata
nature=measured
fixed_by=operator
read_from='tcp.reassembly_gap and tcp.sessions, beside every local loss counter'
show_limit tolerated "$GAP_LIMIT"
expected="gaps in under $tolerated of TCP sessions, where the sensor itself loses nothing"

judge() {
  need_window && need_traffic "${COUNTER['decoder.pkts']-0}" || return
  local gaps=${COUNTER['tcp.reassembly_gap']-0} sessions=${COUNTER['tcp.sessions']-0} lost
  local found_here="$gaps reassembly gaps for $sessions new TCP sessions in ${COUNTER[span]} s"
  count_local_loss
  if ((${COUNTER['decoder.tcp']-0} + gaps == 0)); then
    unseen 'no TCP arrived during the window; audit again under load'
  elif ! exceeds "$gaps" "$sessions" "$GAP_LIMIT"; then
    met "$found_here"
  elif ((2 * lost >= gaps)); then
    not_applicable "$found_here, which the $lost packets lost on this sensor can explain; mend that first"
  else
    unmet "$found_here, with only $lost packets lost on this sensor"
    caused_by drops.traffic nic.rss-key nic.split-feed nic.flow-director suricata.cluster-type suricata.vlan
    advise "Compare what the tap, mirror port or packet broker sends with what it discards. A mirror of both directions of a link can need twice that link's speed."
  fi
}

# Whatever keeps a segment from reassembly here can leave one gap.
count_local_loss() {
  local name capture port ports
  lost=${MACHINE[softnet_dropped]-0}
  for name in capture.kernel_drops tcp.segment_memcap_drop tcp.invalid_checksum tcp.pkt_on_wrong_thread \
    decoder.event.ipv4.trunc_pkt decoder.event.ipv6.trunc_pkt; do
    lost=$((lost + ${COUNTER[$name]-0}))
  done
  for capture in ${SURICATA[captures]-}; do
    fact ports CAPTURE "$capture" ports
    for port in $ports; do
      use PORT "$port"
      lost=$((lost + ${PORT[lost_host]-0} + ${PORT[lost_card]-0} + ${PORT[lost_oversize]-0} + ${PORT[lost_errors]-0}))
    done
  done
}
