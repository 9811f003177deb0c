# What bears on missing alerts: HOME_NET against the traffic, and pasted records of eve.json and output of df.
import facts/machine

facts_alerts() {
  local name pids=''
  for name in ${MACHINE[suricatas]-}; do
    use_suricata "$name"
    pids+=" ${SURICATA[pid]-none} $name"
  done
  use_port ''
  [[ -d $SNAPSHOT/pasted || ${COMMAND-} == diagnose ]] || return 0
  [[ ! -e $SNAPSHOT/pasted/unread-includes ]] ||
    add_note "The files that the YAML includes were not read, and may override its settings. Run 'suricata --dump-config' on the sensor to see the complete configuration."
  PIDS_AND_NAMES=$pids parse_with facts/alerts
}
