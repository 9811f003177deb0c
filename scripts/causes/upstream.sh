cause 'Packets are lost before they reach the sensor' likely proves-loss stage=feed order=700
signs=(tcp.reassembly_gap)
reported_by=drops.gaps

# At this many times the limit, a quarter of the sessions by default, the feed surely costs alerts (judged).
FAILING_FACTOR=5

detect() {
  local gaps=${COUNTER['lost/gaps']-0} sessions=${COUNTER['tcp.sessions']-0} lost hidden=() here='on this sensor'
  exceeds "$gaps" "$sessions" "$GAP_LIMIT" || return 0
  count_local_loss
  if ((2 * lost >= gaps)); then
    not_applicable "$counted_gaps, which the $lost packets lost on this sensor can explain; fix that first"
    return
  fi
  ((${#hidden[@]} == 0)) || certainty=possible
  ! from_statistics || here='in Suricata' title="Packets are lost before Suricata's rings: at the TAP or SPAN port, in the NIC or the kernel"
  listed text "${hidden[@]}"
  show_percent share "$gaps" $((sessions > gaps ? sessions : gaps))
  text="$counted_gaps ($share), with only $lost packets lost $here${text:+; loss $text is unknown}"
  if ((sessions >= FEWEST_EVENTS)) && exceeds "$gaps" "$sessions" $((FAILING_FACTOR * GAP_LIMIT)); then broken "$text"; else unmet "$text"; fi
}

remedy() {
  caused_by drops.traffic nic.rss-key nic.split-feed nic.flow-director suricata.cluster-type suricata.vlan
  ! from_statistics || advise "Run 'suritune drops' on the sensor, to rule out its NIC and kernel."
  ! from_statistics || [[ -n ${MACHINE[pasted_ports]-} ]] || ask_for 'ethtool -S PORT' 'whether the NIC drops packets'
  local port
  for port in ${MACHINE[pasted_ports]-}; do
    ! fact text PORT "$port" pause_tx || [[ $text != on ]] ||
      advise "$port may send pause frames, and a SPAN port then discards packets. Turn them off: ethtool -A $port autoneg off rx off tx off"
  done
  advise "Compare what the TAP, SPAN port or packet broker sends with what it discards. A mirror of both directions of a link can need twice that link's speed."
}

# Whatever keeps a segment from reassembly here can leave one gap. `hidden` gets the places that were not seen.
count_local_loss() {
  local name capture port ports
  loss_at backlog || hidden+=('in the backlog')
  lost=${LOSS[lost]}
  for name in capture stream.reassembly.memcap checksums wrong-thread cut; do
    lost=$((lost + ${COUNTER["lost/$name"]-0}))
    [[ -z ${COUNTER["unseen/$name"]-} ]] || hidden+=("by ${COUNTER["counter/$name"]}")
  done
  for capture in ${SURICATA[captures]-}; do
    fact ports CAPTURE "$capture" ports
    for port in ${ports:-$capture}; do
      use PORT "$port"
      name="in the NIC of $port"
      loss_at port || hidden+=("${name% of PORT}")
      for name in port oversize errors; do ! loss_at "$name" || lost=$((lost + LOSS[lost])); done
    done
  done
}
