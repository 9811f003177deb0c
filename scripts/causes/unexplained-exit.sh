import causes/shared/log

title='Suricata gave up, and these lines do not say why'
question=start
about=machine
order=2340
typical_percent=100
certainty=certain
signs=('Engine initialization failed, aborting...' 'code=exited, status=1/FAILURE')

detect() {
  has_ended_badly && ! has_reason && ! find_message error link-down log-file socket ebpf || return 0
  logged gave-up unit-failed unit-timeout || return 0
  ask_for "$READ_LOG" 'the error before this one'
  ask_for 'suricata -T -v' 'whether the configuration loads'
}

remedy() {
  advise "The reason is in an earlier line of suricata.log, or in 'journalctl -u suricata'. Give those lines to 'suritune diagnose'."
}
