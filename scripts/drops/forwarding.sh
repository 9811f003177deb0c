import causes/shared/run model/forwarding

recommend 'Pass on every packet that no rule blocks' required measured per-suricata by-hand
read_from='ips.blocked, ips.drop_reason and capture.afpacket.send_errors'
expect "under LIMIT of packets unsent or blocked at a memcap, and under LIMIT blocked for their flow's state" "$LOSS_LIMIT" "$STRAY_LIMIT"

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
  find_causes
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

judge_unexplained() {
  local count=$((UNEXPLAINED - POLICY_FLOWS_GUESSED))
  exceeds "$count" "$FORWARD_IN" "$LOSS_LIMIT" || return 0
  share_of share "$count" "$FORWARD_IN" packets
  unread "$share were blocked for a reason that the statistics do not give; the 'drop' events of eve.json have it"
}
