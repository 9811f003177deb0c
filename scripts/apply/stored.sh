# The settings that are set again at boot: a line with their format, then a step a line, as in the journal.
import core/input apply/step

STORED_SETTINGS=/etc/suritune/settings
STORED_FORMAT=1

# stored_text VARIABLE STEP...
stored_text() {
  printf -v "$1" '%s\n' "# What suritune-apply.service sets at boot. 'suritune apply' writes it, and 'suritune revert' removes it." \
    "format"$'\t'"$STORED_FORMAT" "${@:2}"
}

# read_stored ARRAY: in the order of application. A file with one bad line is not used at all.
read_stored() {
  local -n _stored=$1
  local _line _number=0 _format='' kind target pairs
  _stored=()
  [[ -r $ROOT$STORED_SETTINGS ]] || die "$STORED_SETTINGS: no such file, or not readable"
  while IFS= read -r _line || [[ -n $_line ]]; do
    _number=$((_number + 1))
    if [[ $_line == *([[:space:]])?(\#*) ]]; then
      continue
    elif [[ -z $_format && $_line == format$'\t'* ]]; then
      _format=${_line#*$'\t'}
      [[ $_format == "$STORED_FORMAT" ]] || die "$STORED_SETTINGS has format $_format, and this suritune reads $STORED_FORMAT"
    elif [[ -n $_format ]] && unpack_step "$_line" && has_trait volatile && ((${#pairs[@]})); then
      _stored+=("$_line")
    else
      die "$STORED_SETTINGS: line $_number is damaged; nothing was changed"
    fi
  done < <(read_utf8 "$ROOT$STORED_SETTINGS")
  sort_steps "$1"
}

# restart_watcher FIRST: if that run or a later one rewrote its unit, it must not go on with the copy that it had.
restart_watcher() {
  local unit=/etc/systemd/system/suritune-watch.service
  [[ -f $ROOT$unit && ${RUN_WAS[*]:$1} == *"$unit"$'\tcontent\t'* ]] || return 0
  { tool systemctl daemon-reload && tool systemctl try-restart "${unit##*/}"; } &>/dev/null
  return 0
}

# ports_of_steps VARIABLE STEP...
ports_of_steps() {
  local _line _one _ports='' kind target pairs
  for _line in "${@:2}"; do
    unpack_step "$_line" && port_of_step _one && ! has "$_one" "$_ports" && _ports+=${_ports:+ }$_one
  done
  printf -v "$1" %s "$_ports"
}
