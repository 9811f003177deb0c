import advice/loss

title='Decode and parse what is captured'
level=advised
about=suricata
nature=measured
fixed_by=operator
read_from='decoder.invalid, capture.errors and app_layer.error'
show_limit tolerated "$STRAY_LIMIT"
# In millionths of the flows of known protocols. Sound links show a percent or two, mostly of TLS (judged).
PARSER_LIMIT=100000
show_limit tolerated_flows "$PARSER_LIMIT"
expected="under $tolerated of packets undecoded, and a parser that gives up on under $tolerated_flows of flows"

judge() {
  local name text share parsed packets=${COUNTER['decoder.pkts']-0} flows=0 failed=${COUNTER['lost/parser-errors']-0}
  # Packets that are cut short are invalid too, and drops.truncation judges those.
  local invalid=$((${COUNTER['lost/undecoded']-0} - ${COUNTER['lost/cut']-0})) untaken=${COUNTER['lost/untaken']-0}
  need_window && need_decoded || return
  share_of share $((invalid > 0 ? invalid : 0)) "$packets" packets
  if exceeds "$invalid" "$packets" "$STRAY_LIMIT"; then
    unmet "$share could not be decoded"
    symptom undecoded
    caused_by nic.offloads suricata.packet-size nic.mtu
    advise "The counters under decoder.event say what is wrong with them; they need 'stats.decoder-events: yes'. Look for packets that are cut short, and for a header that a broker or a tunnel adds."
  fi
  if exceeds "$untaken" $((packets + untaken)) "$LOSS_LIMIT"; then
    show_growth text untaken
    broken "Suricata could not process packets that it had captured: $text"
    symptom undecoded
    advise 'Read suricata.log for the reason, and see that the machine has free memory.'
  fi
  for name in "${!COUNTER[@]}"; do
    [[ $name != app_layer.flow.* || $name == *.failed_* ]] || flows=$((flows + ${COUNTER[$name]}))
  done
  share_of parsed "$failed" "$flows" flows
  if exceeds "$failed" "$flows" "$PARSER_LIMIT"; then
    show_growth text parser-errors
    unmet "a parser gave up on $parsed: $text"
    symptom parser-errors
    caused_by drops.memcaps drops.capture drops.truncation drops.wrong-thread drops.gaps
    advise "Mend any loss first. The 'anomaly' events of eve.json then name the error and the hosts."
  elif ((failed >= FEWEST_DOUBTED)) && has_share "$failed" "$flows" "$PARSER_LIMIT"; then
    unseen "a parser gave up on $parsed, which are too few to judge; audit with a longer --window"
  fi
  [[ -z $verdict ]] && need_seen undecoded parser-errors || return 0
  # Only AF_PACKET has this counter.
  [[ -z ${COUNTER['now/capture.afpacket.polls']-} ]] || need_seen untaken || return 0
  met "$share could not be decoded, and a parser gave up on $parsed"
}
