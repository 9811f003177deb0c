import advice/loss

title='Rule out loss before the sensor'
level=advised
about=suricata
nature=measured
fixed_by=operator
read_from='tcp.reassembly_gap and tcp.sessions, beside every local loss counter'
show_limit tolerated "$GAP_LIMIT"
expected="gaps in under $tolerated of TCP sessions, where the sensor itself loses nothing"

# At this many times the limit, a quarter of the sessions by default, the feed surely costs alerts (judged).
FAILING_FACTOR=5

judge() {
  need_window && need_decoded && need_counters decoder.tcp tcp.sessions || return
  local gaps=${COUNTER['lost/gaps']-0} sessions=${COUNTER['tcp.sessions']-0} lost hidden=() text
  local found_here="$gaps reassembly gaps for $sessions new TCP sessions in ${COUNTER[span]} s"
  count_local_loss
  if ! exceeds "$gaps" "$sessions" "$GAP_LIMIT"; then
    need_seen gaps && need_traffic "${COUNTER['decoder.tcp']-0}" 'TCP packets' && met "$found_here"
  elif ((2 * lost >= gaps)); then
    not_applicable "$found_here, which the $lost packets lost on this sensor can explain; mend that first"
  else
    listed text "${hidden[@]}"
    text="$found_here, with only $lost packets lost on this sensor${text:+; loss $text was not seen}"
    if ((sessions >= FEWEST_EVENTS)) && exceeds "$gaps" "$sessions" $((FAILING_FACTOR * GAP_LIMIT)); then broken "$text"; else unmet "$text"; fi
    symptom upstream "${hidden[0]:+possible}"
    caused_by drops.traffic nic.rss-key nic.split-feed nic.flow-director suricata.cluster-type suricata.vlan
    advise "Compare what the tap, mirror port or packet broker sends with what it discards. A mirror of both directions of a link can need twice that link's speed."
  fi
}

# Whatever keeps a segment from reassembly here can leave one gap. `hidden` gets the places that were not seen.
count_local_loss() {
  local name capture port ports
  lost=${MACHINE[softnet_dropped]-0}
  [[ -n ${MACHINE[softnet_dropped]-} ]] || hidden+=('in the backlog')
  for name in capture stream.reassembly.memcap checksums wrong-thread cut; do
    lost=$((lost + ${COUNTER["lost/$name"]-0}))
    [[ -z ${COUNTER["unseen/$name"]-} ]] || hidden+=("by ${COUNTER["counter/$name"]}")
  done
  for capture in ${SURICATA[captures]-}; do
    fact ports CAPTURE "$capture" ports
    for port in ${ports:-$capture}; do
      use PORT "$port"
      [[ -n ${PORT[lost_host]-}${PORT[lost_card]-} ]] || hidden+=("in the card of $port")
      lost=$((lost + ${PORT[lost_host]-0} + ${PORT[lost_card]-0} + ${PORT[lost_oversize]-0} + ${PORT[lost_errors]-0}))
    done
  done
}
