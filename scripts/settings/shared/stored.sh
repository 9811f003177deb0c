# The settings that are set again at boot: a line with their format, then a card or a step a line, as in the journal.
import core/input settings/shared/card settings/shared/step

STORED_SETTINGS=/etc/suritune/settings
# Format 1 names no cards.
STORED_FORMAT=2

# read_stored ARRAY [COPY]: in the order of application; STORED_CARD has each port's card. A file with one bad line is
# not used at all.
read_stored() {
  local -n _stored=$1
  local _line _number=0 _format='' _file=${2:-$ROOT$STORED_SETTINGS} kind target pairs
  _stored=()
  declare -gA STORED_CARD=()
  [[ -r $_file ]] || die "$STORED_SETTINGS: no such file, or not readable"
  while IFS= read -r _line || [[ -n $_line ]]; do
    _number=$((_number + 1))
    if [[ $_line == *([[:space:]])?(\#*) ]]; then
      continue
    elif [[ -z $_format && $_line == format$'\t'* ]]; then
      _format=${_line#*$'\t'}
      [[ $_format == [1-"$STORED_FORMAT"] ]] ||
        die "$STORED_SETTINGS has format $_format, and this suritune reads up to $STORED_FORMAT"
    elif [[ -n $_format && $_line == card$'\t'* ]] && is_card_entry "${_line#*$'\t'}"; then
      _line=${_line#*$'\t'}
      STORED_CARD[${_line%%$'\t'*}]=${_line#*$'\t'}
    elif [[ -n $_format ]] && unpack_step "$_line" && has_trait volatile && ((${#pairs[@]})); then
      _stored+=("$_line")
    else
      die "$STORED_SETTINGS: line $_number is damaged; nothing was changed"
    fi
  done < <(read_utf8 "$_file")
  sort_steps "$1"
}

# gather_volatile STEP...: sets `kept` to what those, in turn, leave of the settings that a reboot loses.
gather_volatile() {
  local line kind target pairs
  kept=()
  for line; do
    unpack_step "$line" || continue
    [[ $kind != channels ]] || forget_queues "$target"
    ! has_trait volatile || kept+=("$line")
  done
  merge_steps kept
  sort_steps kept
}

# forget_queues PORT: drops from `kept` what a new number of queues has made meaningless.
forget_queues() {
  local line kind target pairs others=()
  for line in "${kept[@]}"; do
    unpack_step "$line"
    [[ $target != "$1" ]] || drop_pairs is_about_queues
    add_step others "$kind" "$target" "${pairs[@]}"
  done
  kept=("${others[@]}")
}
