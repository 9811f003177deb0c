# Lets Suricata's own binary read a configuration that is not in place. The draft is a folder of links to all that
# lies beside the main file, in which some files are replaced. It reaches Suricata as an open descriptor, which
# works for any user and in any container. These use `pid`, `start_folder`, `config_file` and LAUNCH.
import collect/instance parse/include-lines

# Two folders above it are linked too, for includes that start with `../`.
DRAFT_DEPTH=.up/.up

# run_as_launched SECONDS ARGUMENT...: its binary, on its own configuration. Our --include comes after its own.
run_as_launched() {
  local word arguments=()
  for word in "${LAUNCH_SETS[@]}"; do arguments+=(--set "$word"); done
  for word in "${LAUNCH_INCLUDES[@]}"; do arguments+=(--include "$word"); done
  if [[ -n $pid ]]; then
    run_instance "$pid" "${start_folder:-/}" "$1" -c "$config_file" "${arguments[@]}" "${@:2}"
  else
    timeout --signal=KILL "$1" suricata -c "$config_file" "${arguments[@]}" "${@:2}" </dev/null
  fi 9>&-
}

# dump_in_full FILE: with the values that a snapshot hides.
dump_in_full() { run_as_launched "$DUMP_SECONDS" --dump-config >"$1" 2>"$WORK/error" && [[ -s $1 ]]; }

# reach_folder VARIABLE: how we reach the folder of the main file.
reach_folder() {
  printf -v "$1" %s "$ROOT${config_file%/*}"
  [[ -z $pid ]] || instance_path "$1" "$pid" "${config_file%/*}/"
}

# Starts a draft that is the same as what is in place.
begin_draft() {
  local seen up='' into=$WORK/draft/$DRAFT_DEPTH names
  reach_folder seen && rm -rf -- "$WORK/draft" && (umask 022 && mkdir -p -- "$into") || return
  while [[ $into != "$WORK" ]]; do
    names=("$seen/$up"* "$seen/$up".!(|.|up)) names=("${names[@]##*/}")
    ((${#names[@]} == 0)) || ln -s -t "$into" -- "${names[@]/#/"$ROOT${config_file%/*}/$up"}" || return
    into=${into%/*} up+=../
  done
}

# draft_file NAME [TEXT]: without a text, the draft lacks the file.
draft_file() {
  local path=$WORK/draft/$DRAFT_DEPTH/$1
  rm -f -- "$path" || return
  # A file of ours that is included by its full path must be found in the draft too.
  (($# == 1)) || (umask 022 && printf %s "${2//"${config_file%/*}/suritune"/suritune}" >"$path")
}

# on_draft COMMAND...: one that runs Suricata.
on_draft() {
  # Suricata looks for a relative --include beside its main file, and so finds ours in the draft.
  local own_includes=("${LAUNCH_INCLUDES[@]/#"${config_file%/*}"\/suritune/suritune}")
  local config_file=/proc/self/fd/7/$DRAFT_DEPTH/${config_file##*/} LAUNCH_INCLUDES=("${own_includes[@]}")
  "$@" 7<"$WORK/draft"
}

# dump_without FILE NAME: the configuration as it would be if our file NAME, and those of its ports, set nothing.
dump_without() {
  local seen path text
  reach_folder seen && begin_draft && instance_path path "$pid" "$config_file" && read_verbatim text "$path" || return
  for path in "$seen/${2%.yaml}".?(*.)yaml; do draft_file "${path##*/}" $'%YAML 1.1\n---\n' || return; done
  draft_file "${config_file##*/}" "$text" && on_draft dump_in_full "$1"
}
