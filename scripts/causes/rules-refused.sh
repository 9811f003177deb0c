# With -T or --init-errors-fatal, one bad rule stops Suricata. Mend or disable it.
import causes/shared/log

cause 'Suricata stops because not all its rules load' certain answers-start order=2260
signs=('Loading signatures failed.')

detect() {
  logged rules-fatal || return 0
  [[ -z ${LOG[missing_rule_files]-} ]] || unmet "it found no ${LOG[missing_rule_files]}"
  [[ -z ${LOG[rule_reason]-} ]] || unmet "a rule was refused: ${LOG[rule_reason]}"
}

remedy() {
  advise "Fix or disable the rules that the log names, and check that each file under rule-files in suricata.yaml exists; 'suricata-update' writes the usual one."
  if [[ ${LOG[test]-} == yes ]]; then
    advise "'suricata -T' fails on any bad rule. A usual start skips such a rule, unless the unit runs this test first."
  else
    advise 'Or start Suricata without --init-errors-fatal, so that it skips them.'
  fi
}
