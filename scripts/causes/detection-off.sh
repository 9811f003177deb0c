# With --disable-detection, Suricata writes protocol logs and matches no rule.

title='Detection is turned off'
question=alerts
about=suricata
order=3030
certainty=certain
only_in=diagnose
signs=(--disable-detection)

# A sensor may run so on purpose, only to write logs.
detect() {
  [[ ${SURICATA[detection]-} != no ]] || caution 'Suricata runs without its detection engine, so it raises no alert'
}

remedy() { advise "For alerts, take --disable-detection out of the command that starts Suricata, and restart it."; }
