# A pass rule, or an exception policy of pass-flow, ends the inspection of a flow. A wide one hides every alert.

cause 'Most flows are passed without inspection' likely answers-alerts typical_percent=90 order=3050
needs=(MACHINE.events_passed MACHINE.events_flows)
signs=('"action":"pass"')

detect() {
  ((MACHINE[events_flows] >= 10 && MACHINE[events_passed] * 100 >= MACHINE[events_flows] * typical_percent)) || return 0
  [[ -n ${MACHINE[events_alerts]-} ]] ||
    caution "${MACHINE[events_passed]} of ${MACHINE[events_flows]} flow records have the action 'pass', and no record is an alert"
}

remedy() {
  advise "A pass rule takes priority over all others, and ends the inspection of its flow. Narrow the rules that \"grep -r '^pass'\" finds in the rule directory, and reload the rules. An exception policy of pass-flow in suricata.yaml does the same."
}
