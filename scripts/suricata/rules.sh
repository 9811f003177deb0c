import advice/loss model/rules

recommend 'Load a full and current set of rules' required per-suricata by-hand
read_from="Suricata's statistics (detect.engines) or suricata.log, and the times of its rule files"

# Judged. Published sets have thousands of rules. A site may run a few on purpose, so this only warns.
FEWEST_RULES=100
expected="at least $FEWEST_RULES rules loaded, none that failed, a set that is at most $OLDEST_RULE_DAYS days old, and no update that waits for a reload"

judge() {
  local rules
  stale=''
  if [[ ${SURICATA[detection]-} == no ]]; then
    not_applicable 'it runs with --disable-detection, only to write logs'
    return
  fi
  need SURICATA.rules_loaded SURICATA.rules_failed || return
  counted rules "${SURICATA[rules_loaded]}" rule
  if ((SURICATA[rules_loaded] == 0)); then
    unmet 'no rule is loaded, so it can raise no alert'
    return
  fi
  ((SURICATA[rules_failed] == 0)) || caution "$rules loaded, and ${SURICATA[rules_failed]} failed to"
  ((SURICATA[rules_loaded] >= FEWEST_RULES)) || caution "only $rules loaded, where a published set has thousands"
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
    caution "$rules loaded, but the rule files now hold only $held, so the next reload or restart loses the rest"
  elif reload_is_overdue; then
    caution "$rules loaded $loaded ago, but the rule files changed $changed ago and hold $held"
  fi
}

# What runs is as old as its file, or as its last load if the file has changed since.
judge_age() {
  local oldest=$((OLDEST_RULE_DAYS * 86400)) written=${SURICATA[age_written]-} loaded=${SURICATA[age_loaded]-} age skipped=''
  if rule_file_is_old; then
    show_span age "$written"
    caution "its largest rule file was written $age ago"
    stale='file'
  elif rule_load_is_old; then
    show_span age "$loaded"
    caution "it last loaded its rules $age ago"
    stale=load
  elif [[ $verdict == warn ]]; then
    return
  elif [[ -z $written ]]; then
    unseen "$rules loaded, but the time of its rule files is not known; audit the sensor itself, as root"
  elif [[ -z $loaded ]] && ((${SURICATA[uptime]-$((oldest + 1))} > oldest)); then
    unseen "$rules loaded, but the time of the last reload is not known; turn on the unix socket, or stats in eve.json"
  else
    show_span age "$written"
    [[ -z $loaded ]] || show_span loaded "$loaded"
    ((${SURICATA[rules_skipped]-0} == 0)) || skipped=", and ${SURICATA[rules_skipped]} skipped that need another version or feature"
    met "$rules loaded${loaded:+ $loaded ago}$skipped; the largest rule file was written $age ago"
  fi
}

fix() {
  local test
  quoted test suricata -T -c "${SURICATA[config_file]-/etc/suricata/suricata.yaml}"
  if files_have_shrunk; then
    advise "Do not reload or restart yet. Run 'suricata-update', and see that it fetches every source."
  elif ((SURICATA[rules_failed])); then
    advise "Fix or disable the rules that \"$test\" names."
  elif ((SURICATA[rules_loaded] < FEWEST_RULES)); then
    advise "Fetch rules with 'suricata-update', and see that default-rule-path and rule-files name the file that it writes."
  fi
  [[ $stale != file ]] || advise "Run 'suricata-update' every day, from a timer or cron. If this site updates less often on purpose, set rule-age in the site file."
  advise "Load the rules after each change: 'suricatasc -c reload-rules'."
  [[ $verdict != warn ]] || ((SURICATA[rules_failed] || SURICATA[rules_loaded] >= FEWEST_RULES)) ||
    advise "If this sensor runs these rules on purpose, waive suricata.rules in the site file."
}
