import causes/shared/decoding

cause 'Packets cannot be decoded' certain typical_percent=1 order=800
signs=(decoder.invalid decoder.too_many_layers)
reported_by=drops.decoding

detect() {
  local untaken=${COUNTER['lost/untaken']-0}
  if weigh_undecoded; then
    unmet "$share could not be decoded"
    caused_by nic.offloads suricata.packet-size nic.mtu
    advise "The counters under decoder.event say what is wrong with them; they need 'stats.decoder-events: yes'. Look for packets that are truncated, and for a header that a broker or a tunnel adds."
    ! from_statistics || advise "Frames that are larger than the capture interface's MTU are a common reason. Raise it to that of the mirrored link, turn GRO and LRO off, and restart Suricata."
  fi
  exceeds "$untaken" $((${COUNTER['decoder.pkts']-0} + untaken)) "$LOSS_LIMIT" || return 0
  show_growth text untaken
  broken "Suricata could not process packets that it had captured: $text"
  advise 'Read suricata.log for the reason, and see that the machine has free memory.'
}
