# Judges a configuration that was pasted. Each recommendation with the trait `from-yaml` runs as in `check`: on a whole
# file, or on a part that holds one of its `from_sections`. Its finding becomes a cause, below those that measure a loss.
import audit/judge facts/view causes/shared/run

# The defaults of the newest version are assumed where the input names none.
NEWEST_MAJOR=8

print_config_verdicts() {
  local check checks
  use_suricata suricata
  [[ -n ${SURICATA[config_whole]-} ]] || return 0
  ids_with checks from-yaml
  for check in "${checks[@]}"; do (judge_pasted_config "$check"); done
}

judge_pasted_config() {
  local from_sections=() section seen='' certainty=certain major=${CONFIG['suricata-version']-}
  load_recommendation "$1"
  ((${#from_sections[@]})) || from_sections=("${methods[@]}")
  [[ ${SURICATA[config_whole]} == no ]] || seen=yes
  for section in "${from_sections[@]}"; do [[ " ${SURICATA[config_keys]-} " != *" $section"[.\ ]* ]] || seen=yes; done
  [[ -n $seen ]] || return 0
  [[ ${SURICATA[config_whole]} == yes ]] || certainty=likely
  # What the counters show has causes of its own. Without them, no trade-off is urged either.
  unset 'TABLES[COUNTER/suricata]'
  forget MACHINE - losing
  forget MACHINE - lost_lately
  [[ $major == [5-9].* ]] || major=$NEWEST_MAJOR
  assume SURICATA suricata major "${LOG[major]-${major%%.*}}"
  [[ ${from_sections[*]} != "$USUAL_METHOD" || -z ${MACHINE[other_capture]-} ]] && find_subjects || return 0
  for subject in "${subjects[@]}"; do print_config_finding; done
}

print_config_finding() {
  local cause=config-${id#*.} explains=() confirmed_by=() checks=()
  use_subject "$subject"
  # With `threads: auto`, any machine with several CPUs has a fanout.
  [[ $id != *.cluster-* || ${CAPTURE[cluster_type]-} != cluster_@(flow|qm) ]] || assume CAPTURE "$subject" threads 2
  DIAGNOSING='' judge_subject "$subject" >"$WORK/config-verdict"
  [[ $verdict == @(warn|fail) ]] || return 0
  cat -- "$WORK/config-verdict"
  # Sizes are worked out only from a machine's memory and load.
  [[ $id != *.@(flow-table|memcaps|ring) ]] || ((${#steps[@]})) ||
    advice=("In suricata.yaml, change the keys that the evidence names, and restart Suricata. On the sensor, 'suritune plan' works out their sizes.")
  only_on='' reported_by='' question=config stage='' typical_percent='' proves_loss='' shown_by='' print_kind
  _evidence='' print_cause
}
