# Raises memcaps through Suricata's socket where nothing else needs a restart, and lowers them again for `revert`.
# The step is `memcap MAIN-FILE socket PATH KEY BYTES...`. It shares the variables of apply and of undo.sh.
import apply/ownership collect/suricata-memcaps collect/suricata-unit settings/memcap

# By instance: the step as it is found, and as it is wanted. By file: what change_times gave before the run.
declare -gA MEMCAPS_FOUND=() MEMCAPS_WANTED=() CHANGED_AT=()

# can_raise_live INSTANCE NEW-COMMAND: whether the draft that configure_instance has tested only raises memcaps, and the
# socket answers. NEW-COMMAND is empty unless a drop-in has yet to take effect.
can_raise_live() {
  local key keys=() list size filed old running_with=() raised=()
  local -A PROBLEM=()
  dump_in_full "$WORK/dump-now" || return
  mapfile -t keys < <(list_changed_keys "$1")
  for key in "${keys[@]}"; do [[ -n ${MEMCAP_ON_SOCKET[$key]-} ]] || return; done
  ((${#keys[@]})) || return
  if [[ -n $2 ]]; then
    say "A restart is needed to add --include to the command of $1."
    return 1
  elif ! list_memcaps list; then
    say "The memcaps of $1 cannot be raised without a restart, because ${PROBLEM[$pid]}."
    return 1
  fi
  for key in "${keys[@]}"; do
    parse_size filed "${CONFIG[$key]-}" || filed=''
    parse_size size "$(sed -n "s/^$key = //p" "$WORK/dump-after")" && live_memcap old "$key" "$list" "$filed" &&
      is_no_lower "$size" "$old" || return
    running_with+=("$key" "$old") raised+=("$key" "$size")
  done
  key=${SURICATA_SOCKET[$pid]#"$ROOT"} key=${key#"/proc/$pid/root"}
  pack_step "MEMCAPS_FOUND[$1]" memcap "$main_file" socket "$key" "${running_with[@]}"
  pack_step "MEMCAPS_WANTED[$1]" memcap "$main_file" socket "$key" "${raised[@]}"
}

# list_changed_keys INSTANCE: those that the draft changes, and those that the plan asks for and the files have already.
list_changed_keys() {
  {
    sort -- "$WORK/dump-now" "$WORK/dump-after" | uniq -u | awk '$2 == "=" && $3 != "(null)" { print $1 }'
    jq -r --arg instance "$1" '.[] | select(.instance == $instance) | .values | keys[]' "$WORK/edits.json"
  } | sort -u
}

# The step joins the journal even where Suricata has the values already, as `revert` then needs no restart either.
review_raises() {
  local "${STEP_IN_HAND[@]}" instance key
  local -A old new
  for instance in "${!MEMCAPS_WANTED[@]}"; do
    if has "$instance" "$restarted"; then
      unset "MEMCAPS_WANTED[$instance]"
      continue
    fi
    unpack_step "${MEMCAPS_FOUND[$instance]}" && pairs_into old "${pairs[@]:2}"
    unpack_step "${MEMCAPS_WANTED[$instance]}" && pairs_into new "${pairs[@]:2}"
    for key in "${!new[@]}"; do
      ((${old[$key]} == ${new[$key]})) || show_memcap_change "$key" "${old[$key]}" "${new[$key]}"
    done
    baseline+=("${MEMCAPS_FOUND[$instance]}") wanted+=("${MEMCAPS_WANTED[$instance]}")
    note_change_times "$target"
  done
}

# show_memcap_change KEY OLD NEW
show_memcap_change() {
  local from to
  show_memcap from "$2"
  show_memcap to "$3"
  say "  live        $1 of the running Suricata: $from -> $to"
  changes=$((changes + 1))
}

raise_memcaps_live() {
  local "${STEP_IN_HAND[@]}" instance pid at
  local -A old
  for instance in "${!MEMCAPS_WANTED[@]}"; do
    fact pid SURICATA "$instance" pid
    unpack_step "${MEMCAPS_FOUND[$instance]}" && pairs_into old "${pairs[@]:2}"
    unpack_step "${MEMCAPS_WANTED[$instance]}"
    for ((at = 2; at < ${#pairs[@]}; at += 2)); do
      ((${old[${pairs[at]}]} == pairs[at + 1])) || set_memcap "${pairs[@]:at:2}" ||
        ! note "could not raise ${pairs[at]} of $instance: $trouble" || return 1
    done
  done
  mark_in_force
}

# set_memcap KEY BYTES: in the instance $pid. The answer has the exact value, and the list a rounded one.
set_memcap() {
  local list shown
  local -A PROBLEM=()
  if ask_socket memcap-set config "${MEMCAP_ON_SOCKET[$1]}" memcap "$2"; then
    trouble=$(jq -r '"Suricata says: \(.message)"' "$WORK/answer" 2>&1)
    [[ $trouble == *"updated: $2 "* ]] || return 1
    list_memcaps list && live_memcap shown "$1" "$list" "$2" && ((shown == $2)) && return
    [[ -z ${shown-} ]] || PROBLEM[$pid]='Suricata accepted the new value, but still shows a different value'
  fi
  trouble=${PROBLEM[$pid]}
  return 1
}

# note_change_times MAIN-FILE: before it or our file is written.
note_change_times() {
  local file times
  include_name file "$1"
  for file in "$ROOT$1" "$ROOT${1%/*}/$file"; do
    change_times times "$file"
    : "${CHANGED_AT[$file]:=${times[0]-0}}"
  done
}

# Tells the audit that the new versions of those files need no restart, unless the old ones did.
mark_in_force() {
  local file
  for file in "${!CHANGED_AT[@]}"; do
    [[ ! -f $file ]] || (umask 022 && LC_ALL=C stat --format="$FILE_VERSION ${CHANGED_AT[$file]}" -- "$file" >>"$IN_FORCE")
  done 2>/dev/null
  return 0
}

# undoes_without_restart FIRST: whether all that those runs did to Suricata's configuration was done so.
undoes_without_restart() { [[ ${RUN_WAS[*]:$1} == *$'memcap\t'* && ${RUN_RESTART[*]:$1} == *( ) ]]; }

# review_lowering FIRST: follows find_services. Fills LOWERED with a step for each memcap that must go back.
review_lowering() {
  local "${STEP_IN_HAND[@]}" name pid start_folder config_file list key
  local -A PROBLEM=() asked
  LOWERED=()
  for name in "${setting_names[@]}"; do
    [[ $name == memcap$'\t'* ]] || continue
    unpack_step "$name$(for run in ${runs_of[$name]}; do printf %s "${was_in["$run:$name"]}"; done)"
    if ! reach_socket || has "$pid" "$running"; then continue; fi
    ! undoes_without_restart "$1" || note_change_times "$target"
    list_memcaps list || list=''
    pairs_into asked "${pairs[@]}"
    for key in "${!asked[@]}"; do [[ $key == socket ]] || find_old_memcap; done
  done
}

# Sets `pid` to the Suricata of the step that was last unpacked. Fails where none runs.
reach_socket() {
  local path
  find_reader "$target"
  [[ -n $pid ]] || return 1
  ! instance_path path "$pid" "${pairs[1]}" || [[ ! -S $path ]] || SURICATA_SOCKET[$pid]=$path
}

# Follows `key` back through the runs, for as long as its value is the one that a run set. Without a list, it is.
find_old_memcap() {
  local run present='' value='' shown
  local -A found written
  for run in ${runs_of[$name]}; do
    values_in found "${was_in["$run:$name"]}"
    values_in written "${set_in["$run:$name"]-}"
    [[ ${found[$key]-}/${written[$key]-} == +([0-9])/+([0-9]) ]] || continue
    [[ -n $present ]] || live_memcap present "$key" "$list" "${written[$key]}" || present=${written[$key]}
    [[ ${value:=$present} != "${written[$key]}" ]] || value=${found[$key]}
  done
  if [[ $value != "$present" ]]; then
    show_memcap_change "$key" "$present" "$value"
    add_step LOWERED memcap "$target" "${pairs[@]::2}" "$key" "$value"
  elif [[ -n $present ]] && ! shows_as "${asked[$key]}" "$present" && ((present != ${asked[$key]})); then
    show_memcap shown "$present"
    say "Kept: $key of the running Suricata has changed since apply set it, so it is not reverted: $shown."
  fi
}

# What Suricata refuses joins `stuck`.
lower_memcaps_live() {
  local "${STEP_IN_HAND[@]}" line pid start_folder config_file shell_lines
  for line in "${LOWERED[@]}"; do
    unpack_step "$line"
    reach_socket || continue
    trouble='its unix socket is disabled'
    [[ -n ${SURICATA_SOCKET[$pid]-} ]] && import collect/counters-sources && set_memcap "${pairs[@]:2}" && continue
    stuck+=("$line") shell_lines=''
    by_memcap_set "${pairs[@]:1}"
    note "could not lower ${pairs[2]} of the running Suricata: $trouble"
    note "the raised value stays until Suricata restarts, or until you run: $shell_lines"
  done
  mark_in_force
}
