# These messages only say that Suricata gave up. The reason is in an earlier line.
import causes/shared/log

cause 'Suricata stopped, and no error says why' certain answers-start order=2340
signs=('Engine initialization failed, aborting...' 'code=exited, status=1/FAILURE')

detect() {
  has_ended_badly && ! has_reason && ! find_message error link-down log-file socket ebpf affinity slow-threads || return 0
  logged gave-up unit-failed unit-timeout || return 0
  [[ -z ${LOG[last_warning]-} ]] || unmet "the likely reason is the warning before it: ${LOG[last_warning]}"
  ask_for "$READ_LOG" 'the error before this one'
  ask_for 'suricata -T -v' 'whether the configuration loads'
}

remedy() {
  advise "The reason is in an earlier line of suricata.log, or in 'journalctl -u suricata'. Give those lines to 'suritune diagnose'."
}
