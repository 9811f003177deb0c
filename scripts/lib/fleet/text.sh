# A file that a user brought, as one that jq can load whole.
import utf8

TEXT_MOST_MIB=64

# as_text VARIABLE PATH: names the file itself, or a copy in UTF-8 of one that is piped, gzipped, or in the UTF-16
# that PowerShell writes. Fails, with the reason in the variable. A plain file costs no fork.
as_text() {
  local _start='' _path=$2 _convert=()
  if [[ $_path == - || ! -f $_path ]]; then
    _convert=(cat)
  else
    IFS= read -r -d '' -n 2 _start <"$_path"
    [[ $_start != $'\x1f\x8b' ]] || _convert=(gzip -dc)
    ! marks_utf16 "$_start" || _convert=(iconv -f UTF-16 -t UTF-8)
  fi
  [[ $_path == @(-|/*) ]] || _path=./$_path
  printf -v "$1" %s "$_path"
  ((${#_convert[@]})) || return 0
  _path=$(mktemp "$WORK/text.XXXXXX") || die "cannot write to $WORK"
  if cat -- "$2" | "${_convert[@]}" 2>/dev/null | head -c $((TEXT_MOST_MIB << 20 | 1)) >"$_path" || is_too_large "$_path"; then
    printf -v "$1" %s "$_path"
    # What was piped may still be compressed, or in UTF-16.
    [[ ${_convert[0]} != cat ]] || as_text "$1" "$_path"
  else
    printf -v "$1" %s "it is cut off or damaged, says ${_convert[0]}"
    return 1
  fi
}

# too_large PATH...: prints those that are, each with a NUL after it.
too_large() { find -L "$@" -maxdepth 0 -size "+${TEXT_MOST_MIB}M" -print0; }

is_too_large() { [[ -n $(too_large "$1" | tr -d '\0') ]]; }

# why_unreadable VARIABLE PATH: fails where nothing is in the way.
why_unreadable() {
  if [[ $2 == - ]]; then
    [[ -t 0 ]] && printf -v "$1" 'standard input is a terminal'
  elif [[ ! -e $2 ]]; then
    printf -v "$1" 'no such file or folder'
  elif [[ ! -r $2 || -d $2 && ! -x $2 ]]; then
    printf -v "$1" 'permission denied'
  else
    return 1
  fi
}
