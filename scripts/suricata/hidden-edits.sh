recommend "Keep suritune's files from hiding your edits" advised per-suricata by-hand
needs=(SURICATA.own_files)
read_from="'suricata --dump-config', with and without the files that suritune wrote"
expected="every edit of Suricata's main file takes effect"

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
    unmet "${SURICATA[positional_file]} names af-packet's entries by their place, so a new entry would take another port's settings"
  [[ -z ${SURICATA[unrecorded_file]-} ]] ||
    unseen "${SURICATA[unrecorded_file]} does not record what $main had when it was written"
  met 'no later edit is overridden'
}

fix() {
  [[ -z ${SURICATA[outdated_file]-} ]] ||
    advise "'suritune apply --only suricata.hidden-edits' brings the af-packet entries of suritune's own file up to date, and restarts Suricata."
  [[ ${SURICATA[positional_file]-} == ?("${SURICATA[outdated_file]-}") ]] ||
    advise "Move the af-packet keys of ${SURICATA[positional_file]} into the ports' own entries."
  [[ -z ${SURICATA[hidden_edits]-} ]] ||
    advise "To use your value, set it in the suritune*.yaml that has the key, and restart Suricata. To keep suritune's, undo the edit."
}
