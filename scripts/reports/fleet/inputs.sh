# From the files and folders named to `suritune report`, to a digest of each result or the reason why there is none.
import core/records collect/snapshot core/input

# One jq reads this many files, which bounds both its memory and its command line.
BATCH=200
# How a result starts that nothing has packed or saved anew, and that so needs no closer look.
AS_PRINTED=$'{\n  "for'

# digest_inputs FILE PATH...: fills the file with what reports/fleet/digest.jq prints.
digest_inputs() {
  local digests=$1 path labels=() texts=() problems=() count=0
  for path in "${@:2}"; do add_input "$path"; done
  digest_batch
  progress
}

add_input() {
  local problem text start=
  if why_unreadable problem "$1"; then
    add_to_batch "$1" '' "$problem"
  elif [[ $1 != - && -d $1 ]]; then
    add_folder "$1"
  elif [[ $1 != - && -f $1 ]] && holds_snapshot "$1"; then
    add_snapshot "$1" "$1"
  elif [[ $start == "$AS_PRINTED" ]]; then
    add_to_batch "$1" "$1" ''
  elif ! as_text text "$1"; then
    add_to_batch "$1" '' "$text"
  elif [[ $text == "$WORK"/* ]] && holds_snapshot "$text"; then
    add_snapshot "$1" "$text"
  else
    add_to_batch "$1" "$text" ''
  fi
}

# A file that starts as JSON does is spared the forks of a closer look.
holds_snapshot() {
  IFS= read -r -d '' -n 8 start <"$1"
  [[ $start != *['{[']* ]] && is_archive "$1"
}

# A file with an unexpected name may be a sensor's only result, so only those known to be something else are left.
add_folder() {
  local entry found='' SNAPSHOT=$1
  if looks_like_snapshot; then
    add_snapshot "$1" "$1"
    return
  fi
  for entry in "${1%/}"/*; do
    [[ $entry != *.@(html|xml|prom|md) && ! $entry -ef /dev/stdout && ! $entry -ef ${OPTION[expect]-} ]] || continue
    found=yes SNAPSHOT=$entry
    if [[ -L $entry && -d $entry ]] && ! looks_like_snapshot; then
      add_to_batch "$entry" '' 'a link to a directory is followed only where it is named itself'
    elif [[ -e $entry && ! -f $entry && ! -d $entry ]]; then
      add_to_batch "$entry" '' 'not a regular file or a directory'
    else
      add_input "$entry"
    fi
  done
  [[ -n $found ]] || add_to_batch "$1" '' 'the directory contains no results'
}

# add_snapshot LABEL PATH
add_snapshot() {
  local result=$WORK/judged.$count problem=
  progress "Judging $1"
  "$SCRIPTS/suritune" check --from="$2" ${OPTION[site]:+"--site=${OPTION[site]}"} --format json >"$result" 2>"$WORK/problem" </dev/null
  if (($? < 2)); then
    add_to_batch "$1" "$result" ''
  else
    read -r problem <"$WORK/problem"
    problem=${problem#suritune: } problem=${problem#"$2: "}
    add_to_batch "$1" '' "${problem:-it could not be judged}"
  fi
}

# add_to_batch LABEL TEXT-FILE PROBLEM
add_to_batch() {
  labels+=("$1") texts+=("${2:-/dev/null}") problems+=("$3")
  ((++count % BATCH)) || digest_batch
}

digest_batch() {
  local at file arguments=()
  local -A large=()
  ((${#labels[@]})) || return 0
  progress "Reading file $count"
  while IFS= read -r -d '' file; do large[$file]=yes; done < <(too_large "${texts[@]}")
  for at in "${!labels[@]}"; do
    file=${texts[at]}
    [[ -z ${large[$file]-} ]] || file=/dev/null problems[at]="it is larger than $TEXT_MOST_MIB MiB"
    arguments+=(--rawfile "text$at" "$file" --arg "file$at" "${labels[at]}" --arg "problem$at" "${problems[at]}")
  done
  render reports/fleet/digest --null-input --compact-output --argjson count "${#labels[@]}" "${arguments[@]}" >>"$digests" ||
    die "cannot read the results, or write to $WORK"
  labels=() texts=() problems=()
}
