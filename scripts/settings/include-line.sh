# The lines of the operator's suricata.yaml that include our files. Keys: include, for the one that ends the file,
# and port/PORT, for the one that ends that port's entry. A value is the file's name, or none.
# Only these lines are ever added or removed, so the operator's later edits outlast a revert.
import parse/include-lines settings/owned-file
setting include-line 114 restart ours

include_line_describe() {
  local file=$1 place name
  while shift && (($#)); do
    place=$file
    [[ $1 == include ]] || place="the af-packet entry for ${1#port/} in $file"
    name_for_key name "$file" "$1"
    if [[ $2 == none ]]; then by_hand "Remove 'include: $name' from $place."; else by_hand "End $place with the line 'include: $2'."; fi
    shift
  done
}

include_line_show() {
  local at name lines=''
  for ((at = 0; at < ${#differing[@]}; at += 2)); do
    name_for_key name "$1" "${differing[at]}"
    if [[ ${differing[at + 1]} == none ]]; then lines+=$'\n-'; else lines+=$'\n+'; fi
    lines+="include: $name"
    [[ ${differing[at]} == include ]] || lines+="    (in the entry for ${differing[at]#port/})"
  done
  show_lines "${lines:1}"
}

# name_for_key VARIABLE MAIN-FILE KEY
name_for_key() { if [[ $3 == include ]]; then include_name "$1" "$2"; else include_name "$1" "$2" "${3#port/}"; fi; }

include_line_read() {
  local file=$1 text='' name
  [[ ! -e $ROOT$file ]] || read_verbatim text "$ROOT$file" || fail 'it is not a readable text file' || return
  now=()
  while shift && (($#)); do
    name_for_key name "$file" "$1"
    includes "$text" "$name" || name=none
    now+=("$1" "$name")
    shift
  done
}

include_line_write() {
  local text
  with_include_lines text "$@" && owned_file_write "$1" content "$text"
}

# with_include_lines VARIABLE MAIN-FILE KEY VALUE...: the file's text as the step leaves it.
with_include_lines() {
  local _key _name
  local -A _asked
  pairs_into _asked "${@:3}"
  read_verbatim "$1" "$ROOT$2" || fail 'it is not a readable text file' || return
  include_name _name "$2"
  [[ ${_asked[include]-} != none ]] || remove_include "$1" "$_name" || return
  for _key in "${!_asked[@]}"; do
    [[ $_key == port/* ]] || continue
    name_for_key _name "$2" "$_key"
    if [[ ${_asked[$_key]} == none ]]; then
      remove_include "$1" "$_name" "${_key#port/}"
    else
      add_include "$1" "$_name" "${_key#port/}"
    fi || fail "the entry for ${_key#port/} cannot take an include line" || return
  done
  [[ ${_asked[include]-none} == none ]] || add_include "$1" "${_asked[include]}"
}
