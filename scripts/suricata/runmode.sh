recommend 'Use the workers run mode (runmode: workers)' required layout per-suricata by-apply from-yaml method=af-packet
from_sections=(runmode)
read_from="the names of Suricata's threads, in /proc"
expected='the workers run mode'

judge() {
  need SURICATA.runmode || return
  case ${SURICATA[runmode]} in
    workers) met 'the run mode is workers' ;;
    autofp) unmet 'the run mode is autofp, which passes every packet from one thread to another' ;;
    single) unmet 'the run mode is single, in which one thread does all the work' ;;
  esac
}

fix() {
  [[ ${SURICATA[runmode]-} != workers ]] || return 0
  if [[ ${SURICATA[runmode_argument]-workers} != workers ]]; then
    advise "Remove '--runmode ${SURICATA[runmode_argument]}' from the command that starts Suricata, and restart Suricata."
    [[ ${CONFIG[runmode]-workers} != workers ]] || return 0
  fi
  want yaml "$subject" runmode workers
}
