import advice/loss

recommend 'Load a full and current set of rules' required per-suricata by-hand
read_from="Suricata's statistics (detect.engines) or suricata.log, and the times of its rule files"

# Both judged. A site may run a few old rules on purpose, so they only warn. Published sets have thousands of
# rules, and change on most working days.
FEWEST_RULES=100
OLDEST_DAYS=30
expected="at least $FEWEST_RULES rules loaded, none that failed, and a set that is at most $OLDEST_DAYS days old"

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
  judge_age
}

# What runs is as old as its file, or as its last load if the file has changed since.
judge_age() {
  local oldest=$((OLDEST_DAYS * 86400)) written=${SURICATA[age_written]-} loaded=${SURICATA[age_loaded]-} age
  if ((${written:-0} > oldest)); then
    show_span age "$written"
    caution "its largest rule file was written $age ago"
    stale='file'
  elif ((${loaded:-0} > oldest)); then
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
    met "$rules loaded; the largest rule file was written $age ago"
  fi
}

fix() {
  local test
  quoted test suricata -T -c "${SURICATA[config_file]-/etc/suricata/suricata.yaml}"
  if ((SURICATA[rules_failed])); then
    advise "Fix or disable the rules that \"$test\" names."
  elif ((SURICATA[rules_loaded] < FEWEST_RULES)); then
    advise "Fetch rules with 'suricata-update', and see that default-rule-path and rule-files name the file that it writes."
  fi
  [[ $stale != file ]] || advise "Run 'suricata-update' every day, from a timer or cron."
  advise "Load the rules after each change: 'suricatasc -c reload-rules'."
  [[ $verdict != warn ]] || ((SURICATA[rules_failed])) ||
    advise "If this sensor runs these rules on purpose, waive suricata.rules in the site file."
}
