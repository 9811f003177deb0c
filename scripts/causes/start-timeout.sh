# Loading rules takes longer than systemd waits, which is 90 seconds by default. Raise TimeoutStartSec.
import causes/shared/log

cause 'systemd stopped Suricata before it had finished starting' certain answers-start order=2270
signs=('start operation timed out. Terminating.' "Failed with result 'timeout'")

detect() {
  logged start-timeout || { [[ ${LOG[started]-} == no ]] && logged unit-timeout && certainty=likely; } || return 0
  [[ ${LOG[started]-} == no ]] || unmet 'Suricata had started, but systemd did not learn of it'
}

remedy() {
  if [[ ${LOG[started]-} == yes ]]; then
    advise "Match the unit's Type to its command: 'forking' needs -D and the same pid file, and 'notify' a Suricata that tells systemd. $START_AGAIN"
  else
    advise "Loading rules can take minutes. With 'systemctl edit suricata', set TimeoutStartSec=600 under [Service]. $START_AGAIN"
  fi
}
