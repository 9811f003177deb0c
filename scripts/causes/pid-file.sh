# Another Suricata runs, or one that died left its pid file. Stop the one, or remove the file.
import causes/shared/log

cause 'The pid file stops Suricata from starting' certain answers-start order=2110
signs=('exists but appears stale' 'exists and Suricata appears to be running' 'unable to set pidfile')

detect() { logged pid-running pid-stale pid-denied; }

remedy() {
  if [[ -n ${LOG['said_pid-running']-} ]]; then
    advise "Another Suricata has this pid file; 'pgrep -a Suricata-Main' shows it. Stop that one, or give this one its own --pidfile."
  elif [[ -n ${LOG['said_pid-stale']-} ]]; then
    advise "An earlier run was killed or crashed. If 'pgrep -a Suricata-Main' shows none, remove the pid file. $START_AGAIN"
    ask_for "journalctl -k | grep -i suricata" 'why the earlier run ended'
  else
    advise "Create the pid file's directory for Suricata's user, or correct --pidfile, or pid-file in suricata.yaml. $START_AGAIN"
  fi
}
