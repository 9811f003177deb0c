# Writes the settings that are set again at boot, which settings/shared/stored.sh reads.
import settings/shared/stored apply/journal

# stored_text VARIABLE STEP...
stored_text() {
  local _named=()
  add_card_lines _named "${@:2}"
  printf -v "$1" '%s\n' "# What suritune-apply.service sets at boot. 'suritune apply' writes it, and 'suritune revert' removes it." \
    "format"$'\t'"$STORED_FORMAT" "${_named[@]}" "${@:2}"
}

# restart_watcher FIRST: if that run or a later one rewrote its unit, it must not go on with the copy that it had.
restart_watcher() {
  local unit=/etc/systemd/system/suritune-watch.service
  [[ -f $ROOT$unit && ${RUN_WAS[*]:$1} == *"$unit"$'\tcontent\t'* ]] || return 0
  { tool systemctl daemon-reload && tool systemctl try-restart "${unit##*/}"; } &>/dev/null
  return 0
}
