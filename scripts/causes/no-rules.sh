# Suricata starts and captures without a single rule, and only warns of it. Fetch rules with suricata-update, and make
# default-rule-path and rule-files name the file that it writes.

cause 'No rule is loaded' certain answers-alerts per-suricata diagnose-only typical_percent=100 order=3000
signs=('No rule files match the pattern' 'rule files specified, but no rules were loaded!' 'No signatures supplied.')
explains=(rules-failed rule-file-missing)

detect() {
  local files
  [[ ${SURICATA[rules_loaded]-${LOG[rules_loaded]-${MACHINE[events_rules_loaded]-}}} == 0 && ${SURICATA[detection]-} != no ]] || return 0
  read -ra files <<<"${LOG[missing_rule_files]-}"
  listed text "${files[@]:0:3}"
  unmet "Suricata loaded no rule, so it can raise no alert${text:+: it found no file at $text}"
}

remedy() {
  if [[ -n ${LOG['said_bad-rule']-} ]]; then
    with_cause rules-failed remedy
  else
    advise "Run 'suricata-update', which writes /var/lib/suricata/rules/suricata.rules. In ${SURICATA[edit_in]-suricata.yaml}, make default-rule-path and rule-files name that file. Then restart Suricata."
  fi
}
