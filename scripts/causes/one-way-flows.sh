# The flow records of eve.json show connections that go on with no answer. The feed lacks one direction, or the two
# directions carry different VLAN tags and so are tracked apart.

cause 'Flow records show one direction only' likely answers-alerts typical_percent=45 order=3140
needs=(MACHINE.events_talks MACHINE.events_unanswered MACHINE.events_split)
signs=('"pkts_toclient":0')

detect() {
  ((MACHINE[events_unanswered] >= 4 && MACHINE[events_unanswered] * 10 >= MACHINE[events_talks] * 9)) || return 0
  text="${MACHINE[events_unanswered]} of ${MACHINE[events_talks]} TCP flows of some length have packets in one direction only"
  if is_split_by_tags; then
    title="A flow's two directions are recorded separately, with different VLAN tags"
    text+=", and ${MACHINE[events_split]} have their other half under another VLAN tag"
  fi
  caution "$text"
}

is_split_by_tags() { ((MACHINE[events_split] * 4 >= MACHINE[events_unanswered])); }

remedy() {
  if is_split_by_tags; then
    advise "In suricata.yaml, under vlan, set 'use-for-tracking: false'. Then restart Suricata."
  else
    advise "Mirror both directions to the sensor: rx and tx of the switch's source port, both outputs of a TAP, and every path where routing is asymmetric."
  fi
}
