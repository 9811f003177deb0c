# A `suppress` line with sig_id 0 in threshold.config silences every rule. Remove it, or limit it to some hosts.

title='threshold.config suppresses every rule'
question=alerts
about=machine
order=3040
typical_percent=100
certainty=likely
needs=(LOG.said_all-suppressed)
only_in=diagnose
signs=('suppressing all rules')

detect() { caution "the log says '${LOG['said_all-suppressed']}'"; }

remedy() {
  advise "In the file that threshold-file names (threshold.config), find the 'suppress' line with sig_id 0. Without 'track' and 'ip' it silences every host: remove it. Then run 'suricatasc -c reload-rules'."
}
