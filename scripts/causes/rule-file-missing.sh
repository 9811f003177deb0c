# A name under rule-files matches no file, so its rules are not loaded. Correct the name, or default-rule-path.

cause 'A rule file is missing' certain answers-alerts diagnose-only order=3020
needs=(LOG.missing_rule_files)
signs=('No rule files match the pattern')

detect() {
  local files
  [[ ${LOG[rules_loaded]-} != 0 ]] || return 0
  read -ra files <<<"${LOG[missing_rule_files]}"
  ((${#files[@]} <= 3)) || files=("${files[@]:0:2}" "$((${#files[@]} - 2)) more")
  listed text "${files[@]}"
  caution "Suricata found no file at $text${LOG[rules_loaded]:+; it loaded ${LOG[rules_loaded]} rules from elsewhere}"
}

remedy() {
  advise 'In suricata.yaml, correct or remove that name under rule-files. A name without a leading slash is looked for in default-rule-path. Then restart Suricata.'
}
