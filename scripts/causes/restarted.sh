cause 'Suricata ended or restarted' certain typical_percent=100 order=100
reported_by=drops.traffic

detect() { [[ ${COUNTER[state]-} != restarted ]] || caution "${COUNTER[gap_window]}"; }

remedy() {
  advise 'Unless you restarted it, read suricata.log and the journal for a crash or the OOM killer.'
}
