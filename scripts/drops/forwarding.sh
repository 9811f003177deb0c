import advice/loss model/forwarding

title='Pass on every packet that no rule blocks'
level=required
about=suricata
nature=measured
fixed_by=operator
read_from='ips.blocked, ips.drop_reason and capture.afpacket.send_errors'
show_limit tolerated "$LOSS_LIMIT"
show_limit tolerated_strays "$STRAY_LIMIT"
expected="under $tolerated of packets unsent or blocked at a memcap, and under $tolerated_strays blocked for their flow's state"

# In millionths. Past this, it is not scans and late packets any more: connections hang (judged).
OUTAGE_LIMIT=50000

judge() {
  local share ruled
  if ! forwards; then
    judge_passive
    # The file may have been edited since it started, and only its counters would show that it blocks.
    [[ $verdict != n/a ]] || need COUNTER.seen
    return
  fi
  need_window && need_counters decoder.pkts || return
  weigh_forwarding
  judge_faults
  judge_strays
  [[ -n ${MACHINE[other_capture]-} ]] || need_seen unsent
  if can_block; then
    need_seen blocked && need_counters ips.accepted
    judge_unexplained
  fi
  [[ -z $verdict ]] && need_traffic "$FORWARD_IN" || return 0
  share_of share "$FORWARD_LOST" "$FORWARD_IN" packets
  counted ruled "$BY_RULES" packet
  met "$share were unsent or blocked by no rule; rules blocked $ruled"
}

judge_passive() {
  local capture mode unknown=
  for capture in ${SURICATA[captures]-none}; do fact mode CAPTURE "$capture" copy_mode || unknown=yes; done
  [[ -z $unknown ]] || { need_window && need_counters decoder.pkts flow.memuse; } || return 0
  not_applicable 'it forwards nothing'
}

judge_faults() {
  local reason text
  for reason in "${FAULT_REASONS[@]}"; do
    share_of share "${HELD_BACK[$reason]}" "$FORWARD_IN" packets
    doubt_handful "${HELD_BACK[$reason]}" "$FORWARD_IN" "$share were not passed on"
    exceeds "${HELD_BACK[$reason]}" "$FORWARD_IN" "$LOSS_LIMIT" || continue
    show_growth text "$reason"
    if [[ $reason == unsent ]]; then unmet "$share could not be sent on: $text"; else unmet "$share were blocked by no rule: $text"; fi
    explain "$reason"
  done
}

judge_strays() {
  local reason strays=0 certainty='' text reasons=()
  for reason in "${STRAY_REASONS[@]}"; do
    ((${HELD_BACK[$reason]})) || continue
    strays=$((strays + ${HELD_BACK[$reason]}))
    reasons+=("${HELD_BACK[$reason]} ${WHY_BLOCKED[$reason]}")
  done
  share_of share "$strays" "$FORWARD_IN" packets
  listed text "${reasons[@]}"
  if exceeds "$strays" "$FORWARD_IN" "$OUTAGE_LIMIT"; then
    unmet "$share were blocked by no rule: $text"
  elif exceeds "$strays" "$FORWARD_IN" "$STRAY_LIMIT"; then
    caution "$share were blocked by no rule: $text"
  elif exceeds $((strays + POLICY_FLOWS_GUESSED)) "$FORWARD_IN" "$STRAY_LIMIT"; then
    share_of share $((strays + POLICY_FLOWS_GUESSED)) "$FORWARD_IN" packets
    caution "about $share were blocked by no rule, to judge by who blocked the first packets of their flows: $text"
    certainty=likely
  else
    doubt_handful "$strays" "$FORWARD_IN" "$share were blocked by no rule"
    return
  fi
  explain_strays
}

# The later packets of a flow go with whatever blocked its first.
explain_strays() {
  local reason first=blocked-flows most=0 later=$((${HELD_BACK['blocked-flows']} + POLICY_FLOWS_GUESSED))
  for reason in blocked-midstream blocked-app-layer blocked-memcap; do
    ((${HELD_BACK[$reason]} <= most)) || first=$reason most=${HELD_BACK[$reason]}
  done
  ((most + later >= ${HELD_BACK['blocked-invalid']})) || first=blocked-invalid
  explain "$first"
}

judge_unexplained() {
  local count=$((UNEXPLAINED - POLICY_FLOWS_GUESSED))
  exceeds "$count" "$FORWARD_IN" "$LOSS_LIMIT" || return 0
  share_of share "$count" "$FORWARD_IN" packets
  unread "$share were blocked for a reason that the statistics do not give; the 'drop' events of eve.json have it"
}

declare -gA WHY_BLOCKED=(
  ['blocked-midstream']='for a missing handshake' ['blocked-app-layer']='at an error of a parser'
  ['blocked-invalid']="as invalid for their session" ['blocked-flows']='in flows that an exception policy blocked whole'
)

explain() {
  symptom "$1" "${certainty-}"
  case $1 in
    unsent)
      caused_by nic.offloads nic.mtu nic.link suricata.inline
      advise "suricata.log has the reason for the first failed send. 'Message too long' means offloads or unequal MTUs. 'No buffer space available' means that the transmit queue of the copy-iface is full: check its link, speed and pause frames."
      ;;
    blocked-memcap)
      caused_by drops.memcaps
      advise "Raise the memcap that drops.memcaps names. To let such traffic through uninspected instead, set that memcap's memcap-policy to pass-packet."
      ;;
    blocked-error) advise 'Read suricata.log: the capture method delivers packets that Suricata cannot take.' ;;
    blocked-app-layer)
      advise "The 'anomaly' events of eve.json name the protocol and the hosts. To let such flows through, with rules on the raw stream only, set app-layer.error-policy to ignore."
      ;;
    blocked-invalid)
      caused_by drops.capture drops.traffic drops.wrong-thread suricata.inline
      advise "See that both directions of each flow cross this pair, and that it loses no packets. 'stats.stream-events: yes' counts each kind of invalid packet. To pass them on, set stream.drop-invalid to no, which lets an attacker evade stream rules."
      ;;
    *)
      caused_by drops.capture drops.memcaps drops.traffic
      advise "Inline, the default exception-policy blocks every flow whose handshake Suricata missed: after a restart, after flow-timeouts, or where one direction takes another path. To pick such flows up, set stream.midstream to yes and stream.midstream-policy to ignore."
      ;;
  esac
}
