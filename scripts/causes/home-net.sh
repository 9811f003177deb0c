# Most rules match only traffic to or from HOME_NET. The stock value holds the private IPv4 networks and no others.

cause 'HOME_NET does not contain the monitored network' likely answers-alerts per-suricata diagnose-only typical_percent=80 order=3060
needs=(SURICATA.events_at_home SURICATA.events_records)
signs=(HOME_NET)

# Both judged.
FEWEST_RECORDS=5
AT_HOME_PERCENT=2

detect() {
  ((SURICATA[events_records] >= FEWEST_RECORDS && SURICATA[events_at_home] * 100 < SURICATA[events_records] * AT_HOME_PERCENT)) || return 0
  text="${SURICATA[events_at_home]} of ${SURICATA[events_records]} records of eve.json have an address in HOME_NET, and most rules need one"
  if from_statistics && [[ -z ${MACHINE[events_alerts]-} ]]; then unmet "$text"; else caution "$text"; fi
}

remedy() {
  advise "In ${SURICATA[edit_in]-suricata.yaml}, add your networks to HOME_NET under vars.address-groups, as this sensor sees them: outside NAT, those are the public addresses. Then restart Suricata."
}
