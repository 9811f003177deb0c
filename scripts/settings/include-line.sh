# The line that ends the operator's suricata.yaml and includes our file. Key: include (a file's name, or none).
# Only marked lines are ever added or removed, so the operator's later edits outlast a revert.
import settings/owned-file
setting include-line 114 restart

INCLUDE_MARK=' # suritune revert removes this line'
# Ends the mark where the file's last line had no line end.
INCLUDE_MARK_UNENDED=', and the line end before it'

include_line_describe() { by_hand "End $1 with the line 'include: $3'."; }

include_line_show() {
  if [[ $3 == none ]]; then show_lines '(the include line is removed)'; else show_lines "+include: $3"; fi
}

include_line_read() {
  local line=''
  [[ ! -e $ROOT$1 ]] || line=$(grep -a -m 1 "^include: .*$INCLUDE_MARK" -- "$ROOT$1") || (($? == 1)) || return
  line=${line#include: } line=${line%% *}
  now=(include "${line:-none}")
}

include_line_write() {
  local text
  with_include_line text "$ROOT$1" "$3" && owned_file_write "$1" content "$text"
}

# with_include_line VARIABLE FILE NAME: the file's text with a line for NAME. One that is there keeps its place.
with_include_line() {
  local _text _end=$'\n' _lines=("include: $3") _mark=$INCLUDE_MARK _last
  if grep -aq "^include: .*$INCLUDE_MARK" -- "$2"; then
    if [[ $3 == none ]]; then
      _text=$(sed "/$INCLUDE_MARK/d" -- "$2" && echo .) && _last=$(tail -n 1 -- "$2") || return
    else
      _text=$(sed "/^include: .*$INCLUDE_MARK/s|^include: [^ ]*|include: $3|" -- "$2" && echo .) || return
    fi
    _text=${_text::-1}
    if [[ ${_last-} == *"$INCLUDE_MARK$INCLUDE_MARK_UNENDED"* && -n $_text ]]; then
      [[ $_last != *$'\r' ]] || _end=$'\r\n'
      _text=${_text::-${#_end}}
    fi
    printf -v "$1" %s "$_text"
    return
  fi
  _text=$(sed "/$INCLUDE_MARK/d" -- "$2" && echo .) || return
  _text=${_text::-1}
  if [[ $3 != none ]]; then
    [[ ${_text::200} != *$'\r\n'* ]] || _end=$'\r\n'
    [[ ${_text: -1} == $'\n' ]] || _text+=$_end _mark+=$INCLUDE_MARK_UNENDED
    takes_another_key "$2" || _lines=(... '%YAML 1.1' --- "${_lines[@]}")
    for _last in "${_lines[@]}"; do _text+=$_last$_mark$_end; done
  fi
  printf -v "$1" %s "$_text"
}

# A second `include` is deprecated, and no key can follow the end of a document or a map in braces.
# Suricata reads on into a second document, so the line then gets one of its own.
takes_another_key() {
  awk '/^["\047]?include["\047]? *:|^\.\.\.|^(--- +)?\{/ { closed = 1 } /^[A-Za-z]/ { keys = 1 }
    END { exit closed || !keys }' <"$1"
}
