# An error that has no cause of its own is quoted as it stands.
import causes/shared/log

cause 'Suricata logs an error that is the likely reason' likely answers-start order=2310

detect() {
  local text=${LOG[said_error]-}
  [[ -n $text ]] || return 0
  text="the log says: ${LOG[earlier_error]:+${LOG[earlier_error]}; and then: }$text"
  if has_reason || [[ ${LOG[state]-} == @(running|stopped) ]]; then
    title='Suricata also logs an error that suritune does not know' certainty=possible
    has_reason || title='Suricata runs on after an error that suritune does not know'
    caution "$text"
  else
    unmet "$text"
  fi
}

remedy() {
  advise "suritune has no advice for this message. Fix the setting or the file that it names; 'suricata -T -vv' tests the configuration, and shows the step before the error."
}
