title='Suricata ended or restarted'
reported_by=drops.traffic
order=100
typical_percent=100
certainty=certain

detect() { [[ ${COUNTER[state]-} != restarted ]] || caution "${COUNTER[gap_window]}"; }

remedy() {
  advise 'Unless you restarted it, read suricata.log and the journal for a crash or the OOM killer.'
}
