# With --disable-detection, Suricata writes protocol logs and matches no rule.

cause 'Detection is turned off' certain answers-alerts per-suricata diagnose-only order=3030
signs=(--disable-detection)

# A sensor may run so on purpose, only to write logs.
detect() {
  [[ ${SURICATA[detection]-} != no ]] || caution 'Suricata runs without its detection engine, so it raises no alert'
}

remedy() { advise "For alerts, take --disable-detection out of the command that starts Suricata, and restart it."; }
