# The drop records of eve.json give a reason other than a rule: an exception policy, or a packet that does not fit its session.

cause 'Packets are blocked by the engine, not by a rule' likely answers-ips typical_percent=30 order=3240
needs=(MACHINE.events_drop_reason MACHINE.events_drops_for_reason MACHINE.events_drops)
signs=('"reason":"stream midstream"' '"reason":"stream error"' '"reason":"applayer error"')

# The counters say how much of the traffic it is, so where they exist they decide.
detect() {
  local counted
  ! fact counted COUNTER suricata now/ips.blocked && ((2 * MACHINE[events_drops_for_reason] >= MACHINE[events_drops])) || return 0
  caution "${MACHINE[events_drops_for_reason]} of ${MACHINE[events_drops]} drop records have the reason '${MACHINE[events_drop_reason]}'"
  ask_for 'tail -n 300 /var/log/suricata/stats.log' 'what share of the packets is blocked'
}

remedy() {
  case ${MACHINE[events_drop_reason]} in
    *memcap | *reassembly) with_cause blocked-memcap remedy ;;
    *midstream) with_cause blocked-midstream remedy ;;
    applayer*) with_cause blocked-app-layer remedy ;;
    *) with_cause blocked-invalid remedy ;;
  esac
}
