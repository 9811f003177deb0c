# Compares the values in our files of Suricata's configuration with those that it would start with now. Values count,
# not include lines: tuning that has moved into a template is still there. It shares audit/drift.sh's variables.
#   gone        the main file, and the keys: our file is not included
#   overridden  the same, though it is included
#   edited      a file of ours that the operator has changed, and whose values are then the ones that count
#   missing     a file of ours without which Suricata cannot start
#   unused      a main file that no running Suricata reads
#   hiding      a unit whose own ExecStart is no longer the one that our drop-in repeats
import collect/public collect/suricata-unit

# for_each_main_file COMMAND: runs it with `main_file` set.
for_each_main_file() {
  local main_file
  local -A done_for=()
  for main_file in "${main_of[@]}"; do
    [[ -n ${done_for[$main_file]-} ]] || "$1"
    done_for[$main_file]=yes
  done
}

compare_configuration() {
  local pid start_folder config_file name path text main_text='' state=overridden count detail files=()
  local unit command_now command_theirs command_file SURICATA_PIDS OTHER_SURICATAS
  find_reader "$main_file"
  if [[ -z $pid ]]; then
    find_suricatas
    if ((${#SURICATA_PIDS[@]})); then
      drift_line unused "$main_file" ''
    else
      drift_line unread "$main_file" "no running Suricata can read $main_file"
    fi
    return
  fi
  include_name name "$main_file"
  compare_unit
  read_verbatim main_text "$ROOT$main_file"
  dump_in_full "$WORK/drift-now" || { say_why_no_dump && return; }
  public_awk config <"$WORK/drift-now" >"$WORK/drift-now.public"
  for path in "${!main_of[@]}"; do
    [[ ${main_of[$path]} == "$main_file" ]] || continue
    dump_own_file "$path" || { drift_line unread "$path" "Suricata cannot read $path on its own" && return; }
    files+=("$WORK/own-${path##*/}.json")
    [[ $text == "${own_text[$path]}" ]] || drift_line edited "$path" ''
  done
  { read -r count && read -r path && read -r detail; } < <(
    cat -- "${files[@]}" | render audit/drift --slurp --rawfile now "$WORK/drift-now" --rawfile public_now "$WORK/drift-now.public" \
      --arg named "${LAUNCH[interfaces]-}" --argjson most $((2 * MOST_KEYS_SHOWN))
  ) || { drift_line unread "$main_file" "the values of $main_file could not be compared" && return; }
  compared=$((compared + count))
  [[ -n $detail ]] || return 0
  [[ -f $ROOT${main_file%/*}/$path ]] && { includes "$main_text" "$path" || is_on_command_line "$path"; } || state=gone
  drift_line "$state" "${main_file%/*}/$path" "$detail"
}

# Leaves LAUNCH as the next start will have it.
compare_unit() {
  was_started_by_drop_in && read_unit_command || return 0
  with_method command_theirs "$command_theirs" "${LAUNCH[method]-}"
  if [[ ${command_file##*/} != "$INCLUDE_DROP_IN" ]]; then
    [[ $command_now == *"$name"* ]] || take_off_command_line "$name"
  elif [[ $command_now != "$command_theirs --include ${main_file%/*}/$name" ]]; then
    drift_line hiding "$unit" ''
  fi
}

say_why_no_dump() {
  for path in "${!main_of[@]}"; do
    [[ ${main_of[$path]} == "$main_file" && ! -e $ROOT$path ]] && includes "$main_text" "${path##*/}" &&
      drift_line missing "$path" '' && return
  done
  drift_line unread "$main_file" "Suricata cannot read $main_file; 'suricata -T' shows why"
}

# own_reference VARIABLE PATH: the text that counts. The operator may edit our file, as long as its heading stays.
own_reference() {
  [[ -f $ROOT$2 ]] && read_verbatim "$1" "$ROOT$2" && [[ ${!1} == *"$INCLUDE_HEADING"* || -z ${own_text[$2]-} ]] ||
    printf -v "$1" %s "${own_text[$2]-}"
}

# dump_own_file PATH: sets `text`, and writes it to $WORK/own-NAME. $WORK/own-NAME.json gets its `name`, its `port` if
# it is a port's, and Suricata's `dump` of it, also in `public` form.
dump_own_file() {
  local copy=$WORK/own-${1##*/} port stem
  include_name stem "$main_file"
  port=${1##*/} port=${port#"${stem%yaml}"} port=${port%yaml}
  own_reference text "$1"
  (umask 022 && printf %s "$text" >"$copy") &&
    run_instance "$pid" / "$DUMP_SECONDS" -c /proc/self/fd/8 --dump-config 8<"$copy" >"$copy.dump" 2>/dev/null 9>&- || return
  # What a snapshot may hold depends on the key's place.
  [[ -z $port ]] || sed -i 's/^[A-Za-z0-9_.-]* = /af-packet.0.&/' -- "$copy.dump"
  jq -n --arg name "${1##*/}" --arg port "${port%.}" --rawfile dump "$copy.dump" --rawfile public <(public_awk config <"$copy.dump") \
    '$ARGS.named' >"$copy.json"
}
