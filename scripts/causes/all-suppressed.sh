# A `suppress` line with sig_id 0 in threshold.config silences every rule. Remove it, or limit it to some hosts.

cause 'threshold.config suppresses every rule' likely answers-alerts diagnose-only typical_percent=100 order=3040
needs=(LOG.said_all-suppressed)
signs=('suppressing all rules')

detect() { caution "the log says '${LOG['said_all-suppressed']}'"; }

remedy() {
  advise "In the file that threshold-file names (threshold.config), find the 'suppress' line with sig_id 0. Without 'track' and 'ip' it silences every host: remove it. Then run 'suricatasc -c reload-rules'."
}
