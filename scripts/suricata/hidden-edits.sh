recommend 'Check that suritune.yaml does not override your edits' advised per-suricata by-hand
needs=(SURICATA.own_files)
read_from="'suricata --dump-config', with and without the files that suritune wrote"
expected="every edit of Suricata's main configuration file takes effect"

judge() {
  local key main=${SURICATA[edit_in]-suricata.yaml}
  if ((SURICATA[own_files] == 0)); then
    met 'Suricata includes no file that suritune wrote'
    return
  fi
  for key in ${SURICATA[hidden_edits]-}; do
    unmet "$key was edited in $main, but a file that suritune wrote overrides it"
  done
  [[ -z ${SURICATA[positional_file]-} ]] ||
    unmet "${SURICATA[positional_file]} refers to af-packet entries by position, so a new entry could get the settings of another interface"
  [[ -z ${SURICATA[unrecorded_file]-} ]] ||
    unseen "${SURICATA[unrecorded_file]} has no record of the earlier values in $main, so edits cannot be detected"
  met 'no later edit is overridden'
}

fix() {
  [[ -z ${SURICATA[outdated_file]-} ]] ||
    advise "Run 'suritune apply --only suricata.hidden-edits'. It updates the af-packet entries in suritune's file, and restarts Suricata."
  [[ ${SURICATA[positional_file]-} == ?("${SURICATA[outdated_file]-}") ]] ||
    advise "Move the af-packet keys of ${SURICATA[positional_file]} into the af-packet entry of each interface in ${SURICATA[edit_in]-suricata.yaml}. Then restart Suricata."
  [[ -z ${SURICATA[hidden_edits]-} ]] ||
    advise "To use your value, set it in the suritune*.yaml file that has the key, and restart Suricata. To keep suritune's value, undo your edit."
}
