# The names of our files beside Suricata's main file, and the lines that include them.
# A line is known by the file that it names, as tools that rewrite YAML drop comments.
import core/input

INCLUDE_HEADING='# Written by suritune.'
INCLUDE_MARK=' # suritune revert removes this line'
# Ends the mark where the file's last line had no line end.
INCLUDE_MARK_UNENDED=', and the line end before it'

# include_name VARIABLE MAIN-FILE [PORT]: several instances may keep their files in one folder.
include_name() {
  local _stem=${2##*/} _port=${3:+.$3}
  _stem=-${_stem%.y?(a)ml}
  _stem=${_stem%-suricata}$_port
  printf -v "$1" suritune%s.yaml "${_stem//[!A-Za-z0-9_.-]/_}"
}

# include_lines ACTION TEXT NAME [PORT]
include_lines() {
  ACTION=$1 NAME=$3 PORT_NAME=${4-} MARK=$INCLUDE_MARK LC_ALL=C awk -f "$SCRIPTS/parse/include-lines.awk" <<<"$2"
}

# includes TEXT NAME
includes() { [[ $1 == *"$2"* ]] && include_lines find "$@"; }

# add_include VARIABLE NAME [PORT]: at the end of that text, or of the port's entry. A line that is there keeps its place.
add_include() {
  local _text=${!1} _end=$'\n' _lines=("include: $2") _mark=$INCLUDE_MARK _line
  ! includes "$_text" "$2" || return 0
  if [[ -n ${3-} ]]; then
    _text=$(include_lines add "$_text" "$2" "$3" && echo .) || return
    _text=${_text::-1}
  else
    takes_another_key "$_text" || _lines=(... '%YAML 1.1' --- "${_lines[@]}")
    [[ ${_text::200} != *$'\r\n'* ]] || _end=$'\r\n'
    [[ ${_text: -1} == $'\n' ]] || _text+=$_end _mark+=$INCLUDE_MARK_UNENDED
    for _line in "${_lines[@]}"; do _text+=$_line$_mark$_end; done
  fi
  printf -v "$1" %s "$_text"
}

# remove_include VARIABLE NAME [PORT]
remove_include() {
  local _text=${!1} _end='' _last="include: $2$INCLUDE_MARK$INCLUDE_MARK_UNENDED"
  [[ $_text != *"$_last"$'\n' ]] || _end=$'\n'
  [[ $_text != *"$_last"$'\r\n' ]] || _end=$'\r\n'
  _text=$(include_lines remove "$_text" "$2" && echo .) || return
  [[ -n ${3-} ]] || _text=$(LC_ALL=C sed -E "/^(\.\.\.|%YAML 1\.1|---)$INCLUDE_MARK/d" <<<"$_text") || return
  printf -v "$1" %s "${_text::-1-${#_end}}"
}

# A second `include` is deprecated, and no key can follow the end of a document or a map in braces.
# Suricata reads on into a second document, so the line then gets one of its own.
takes_another_key() {
  awk '/^["\047]?include["\047]? *:|^\.\.\.|^(--- +)?\{/ { closed = 1 } /^[A-Za-z]/ { keys = 1 }
    END { exit closed || !keys }' <<<"$1"
}
