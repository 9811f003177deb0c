# Suricata skips each rule that it cannot parse, and runs with the rest. `suricata -T` names the rule and the reason.

cause 'Suricata refuses rules' certain answers-alerts diagnose-only order=3010
needs=(LOG.said_bad-rule)
signs=('error parsing signature')

# A published set always has a few rules for protocols that are turned off (judged).
REFUSED_PERCENT=5

detect() {
  local failed=${LOG[rules_failed]-${LOG['times_bad-rule']}} loaded=${LOG[rules_loaded]-0}
  ((failed * 100 >= (failed + loaded) * REFUSED_PERCENT)) || return 0
  counted text "$failed" rule
  text="it refused $text${LOG[rules_loaded]:+ and loaded $loaded}${LOG[rule_reason]:+; the last reason was: ${LOG[rule_reason]}}"
  if [[ -n ${LOG[rules_loaded]-} ]] && ((failed > loaded)); then unmet "$text"; else caution "$text"; fi
}

remedy() {
  advise "'suricata -T' names each such rule, with its file, line and reason. Correct it, or fetch the rules for this version with 'suricata-update'. Then run 'suricatasc -c reload-rules'; no restart is needed."
}
