import advice/loss model/rules

recommend 'Load a complete and current rule set (suricata-update)' required per-suricata by-hand
read_from="Suricata's statistics (detect.engines) or suricata.log, and the times of its rule files"

# Judged. Published sets have thousands of rules. A site may run a few on purpose, so this only warns.
FEWEST_RULES=100
expected="at least $FEWEST_RULES rules are loaded, no rule failed to load, the rules are at most $OLDEST_RULE_DAYS days old, and no update is waiting for a reload"

judge() {
  local rules
  stale=''
  if [[ ${SURICATA[detection]-} == no ]]; then
    not_applicable 'Suricata runs with --disable-detection, and only writes logs'
    return
  fi
  need SURICATA.rules_loaded SURICATA.rules_failed || return
  counted rules "${SURICATA[rules_loaded]}" rule
  if ((SURICATA[rules_loaded] == 0)); then
    unmet 'no rule is loaded, so Suricata cannot raise any alert'
    return
  fi
  ((SURICATA[rules_failed] == 0)) || caution "$rules loaded, and ${SURICATA[rules_failed]} failed to load"
  ((SURICATA[rules_loaded] >= FEWEST_RULES)) || caution "only $rules loaded, but a published rule set has thousands"
  judge_files
  judge_age
}

judge_files() {
  local changed loaded held
  files_differ_from_load || return 0
  show_span changed "${SURICATA[age_changed]}"
  show_span loaded "${SURICATA[age_loaded]}"
  counted held "${SURICATA[rules_in_files]}" rule
  if files_have_shrunk; then
    caution "$rules loaded, but the rule files now contain only $held, so the next reload or restart will lose the other rules"
  elif reload_is_overdue; then
    caution "$rules loaded $loaded ago, but the rule files changed $changed ago and contain $held"
  fi
}

# What runs is as old as its file, or as its last load if the file has changed since.
judge_age() {
  local oldest=$((OLDEST_RULE_DAYS * 86400)) written=${SURICATA[age_written]-} loaded=${SURICATA[age_loaded]-} age skipped=''
  if rule_file_is_old; then
    show_span age "$written"
    caution "the largest rule file was written $age ago"
    stale='file'
  elif rule_load_is_old; then
    show_span age "$loaded"
    caution "Suricata last loaded its rules $age ago"
    stale=load
  elif [[ $verdict == warn ]]; then
    return
  elif [[ -z $written ]]; then
    unseen "$rules loaded, but the age of the rule files is unknown; run the audit on the sensor as root"
  elif [[ -z $loaded ]] && ((${SURICATA[uptime]-$((oldest + 1))} > oldest)); then
    unseen "$rules loaded, but the time of the last reload is unknown; enable the unix socket, or stats in eve.json"
  else
    show_span age "$written"
    [[ -z $loaded ]] || show_span loaded "$loaded"
    ((${SURICATA[rules_skipped]-0} == 0)) || skipped=", and ${SURICATA[rules_skipped]} skipped because they need another version or feature"
    met "$rules loaded${loaded:+ $loaded ago}$skipped; the largest rule file was written $age ago"
  fi
}

fix() {
  local test
  quoted test suricata -T -c "${SURICATA[config_file]-/etc/suricata/suricata.yaml}"
  if files_have_shrunk; then
    advise "Do not reload or restart yet. Run 'suricata-update', and check that it downloads every rule source."
  elif ((SURICATA[rules_failed])); then
    advise "Run \"$test\" to list the rules that failed. Fix or disable those rules."
  elif ((SURICATA[rules_loaded] < FEWEST_RULES)); then
    advise "Download rules with 'suricata-update'. Check that default-rule-path and rule-files, at the top level of ${SURICATA[edit_in]-suricata.yaml}, point to the file that it writes. If you change those keys, restart Suricata."
  fi
  [[ $stale != file ]] || advise "Run 'suricata-update' every day, from a timer or cron. If you choose to update less often, set rule-age in the site file."
  advise "After each change to the rules, reload them with 'suricatasc -c reload-rules'."
  [[ $verdict != warn ]] || ((SURICATA[rules_failed] || SURICATA[rules_loaded] >= FEWEST_RULES)) ||
    advise "If this sensor is meant to run only these rules, add a waiver for suricata.rules to the site file."
}
