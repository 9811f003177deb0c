# What bears on missing alerts: HOME_NET against the traffic, and pasted records of eve.json and output of df.

facts_alerts() {
  local name pids=''
  for name in ${MACHINE[suricatas]-}; do
    use_suricata "$name"
    pids+=" ${SURICATA[pid]-none} $name"
  done
  use_port ''
  PIDS_AND_NAMES=$pids parse_with facts/alerts
}
