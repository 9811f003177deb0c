# A file that a user brought, as one that jq can load whole.
import core/input collect/snapshot

TEXT_MOST_MIB=64

# as_text VARIABLE PATH: names the file itself, or a copy of its text. Fails, with the reason in the variable.
# A plain file costs no fork. What is piped may be a snapshot, which is left as bytes.
as_text() {
  local _path=$2 _copy _read
  [[ $_path == @(-|/*) ]] || _path=./$_path
  for _read in bytes text; do
    if [[ $_path == - || ! -f $_path ]] || ! is_plain "$_read" "$_path"; then
      [[ $_read == bytes ]] || { ! tar_is_plain "$_path" && ! is_too_large "$_path"; } || break
      _copy=$(mktemp "$WORK/text.XXXXXX") || die "cannot write to $WORK"
      unwrap "$_read" "$_path" 0 | head -c $((TEXT_MOST_MIB << 20 | 1)) >"$_copy"
      ! input_problem "$1" || return 1
      _path=$_copy
    fi
  done
  printf -v "$1" %s "$_path"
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
