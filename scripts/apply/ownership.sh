# Decides, key by key, whether a value is still the one that `apply` wrote. Only such a value goes back.
import apply/journal apply/show

# index_runs FIRST: what the runs from FIRST on say of each setting, whose name is its packed kind and target.
# Fills `setting_names`, runs_of[NAME] (newest first), and was_in[RUN:NAME] and set_in[RUN:NAME] (packed pairs).
index_runs() {
  local run line kind name boot
  boot_id boot
  for ((run = $1; run < ${#RUN_WAS[@]}; run++)); do
    while IFS= read -r line; do
      name_of_step name "$line" && set_in["$run:$name"]+=${line:${#name}}
    done <<<"${RUN_SET[run]}"
    while IFS= read -r line; do
      name_of_step name "$line" || continue
      kind=${name%%$'\t'*}
      ! has_trait this-boot || keep_keys_of_this_boot || continue
      [[ -n ${runs_of[$name]-} ]] || setting_names+=("$name")
      [[ -n ${was_in["$run:$name"]-} ]] || runs_of[$name]="$run ${runs_of[$name]-}"
      was_in["$run:$name"]+=${line:${#name}}
    done <<<"${RUN_WAS[run]}"
  done
}

# values_in TABLE PACKED-PAIRS: fails where there are none.
values_in() {
  local _pairs
  unpack_fields _pairs "$2"
  pairs_into "$1" "${_pairs[@]}"
  [[ -n $2 ]]
}

# name_of_step VARIABLE STEP: its kind and target.
name_of_step() { [[ $2 =~ ^[^$'\t']+$'\t'[^$'\t']+ ]] && printf -v "$1" %s "${BASH_REMATCH[0]}"; }

# Such a setting is journalled by number and by name. A reboot changes the numbers, and then sets it by name.
keep_keys_of_this_boot() {
  local target pairs
  unpack_step "$line"
  drop_pairs is_of_other_boot && pack_step line "$kind" "$target" "${pairs[@]}"
}

is_of_other_boot() {
  if [[ ${RUN_BOOT[run]} == "$boot" && -z ${by_name-} ]]; then [[ $1 != +([0-9]) ]]; else [[ $1 == +([0-9]) ]]; fi
}

# find_old_value NAME: follows a setting back through the runs. Adds to `steps` the values that it should end with,
# and to `kept` a sentence on those that have changed since.
find_old_value() {
  local "${STEP_IN_HAND[@]}" name=$1 runs run oldest key keys=() later='' shown staying='' theirs=()
  local -A present=() value=() moved=()
  read -ra runs <<<"${runs_of[$name]}"
  oldest=${runs[-1]}
  unpack_step "$name${was_in["$oldest:$name"]}"
  # Except with grubby, a boot line is made again from the operator's own files.
  if has_trait ours || [[ $kind == cmdline && $target != grubby ]]; then
    is_operators_file || steps+=("$name${was_in["$oldest:$name"]}")
    return
  fi
  for run in "${runs[@]::${#runs[@]}-1}"; do later+=${was_in["$run:$name"]}; done
  unpack_step "$name${was_in["$oldest:$name"]}$later"
  [[ -n ${just_failed-} ]] || ! read_step || [[ -n $lacking ]] || pairs_into present "${now[@]}" "${was[@]}"
  for run in "${runs[@]}"; do step_back; done
  pairs=()
  for key in "${keys[@]}"; do
    # A name and a number may stand for the same thing. The numbers go back first, and then undo_by_name follows.
    [[ $key == +([0-9]) || ${keys[0]} != +([0-9]) ]] || ! has_trait this-boot || continue
    pairs+=("$key" "${value[$key]}")
    if has "$key" "${theirs[*]}" && [[ -z ${moved[$key]-} ]]; then
      brief shown "${value[$key]}"
      staying+=", $key $shown"
    fi
  done
  [[ -z $staying ]] || kept+=("$kind of $target has changed since apply set it, so it is not reverted: ${staying#, }")
  add_step steps "$kind" "$target" "${pairs[@]}"
}

# Takes `value` from after this run to before it.
step_back() {
  local index old left found lefts=()
  local -A asked=() before=() after=()
  for key in "${!present[@]}"; do after[$key]=${value[$key]-${present[$key]}}; done
  values_in asked "${set_in["$run:$name"]-}"
  unpack_step "$name${was_in["$run:$name"]}"
  for ((index = 0; index < ${#pairs[@]}; index += 2)); do
    key=${pairs[index]} old=${pairs[index + 1]} left=${asked[$key]-}
    [[ -n ${value[$key]+set} ]] || keys+=("$key") value[$key]=${present[$key]-$old}
    found=${value[$key]} before[$key]=$old
    [[ $found != "$old" ]] || continue
    [[ -n $left ]] || ! kind_has left || kind_call left "$key"
    if [[ -z ${present[$key]+set} || $found == "$left" ]] || stands_for_left || is_left_over || was_disturbed; then
      value[$key]=$old moved[$key]=yes
    elif [[ -n $left && $left != "$old" ]]; then
      lefts+=("$key" "$left")
    fi
  done
  # A queue that this run added was not there before it, so an earlier run's old value holds.
  for key in "${!asked[@]}"; do
    [[ $kind != @(irq|rps) || -n ${before[$key]+set} || ${after[$key]-} != "${asked[$key]}" ]] || unset 'present[$key]'
  done
  ((${#lefts[@]})) || return 0
  # A value may read back in another form than it was written in, which only its reader knows.
  pairs=("${lefts[@]}")
  undoing='' written=yes read_step || differing=("${lefts[@]}")
  pairs_into asked "${differing[@]}"
  for ((index = 0; index < ${#lefts[@]}; index += 2)); do
    key=${lefts[index]}
    if [[ -z ${asked[$key]+set}${moved[$key]-} ]]; then value[$key]=${before[$key]} moved[$key]=yes; else theirs+=("$key"); fi
  done
}

# After a later run has replaced a value, it can no longer be read back. Only that run's record of it is left.
stands_for_left() { kind_has stands_for && kind_call stands_for "$key" "$found" "$left"; }

# A revert that fails leaves a run of just the values that it could not restore, in which nothing was wanted.
is_left_over() {
  [[ -n ${RUN_DONE[run]} && -z ${RUN_TUNED[run]} ]] && has_trait volatile &&
    ! { has_trait lost-in-restart && [[ -n ${RUN_RESTART[run]} ]]; }
}

# Whether `found` may be what this run's own link reset or restart left, and that it did not put right.
was_disturbed() {
  local channels=$run$':channels\t'$target requeued='' run_queues=''
  [[ -z ${RUN_DONE[run]} && -n ${RUN_RESTART[run]} ]] && has_trait lost-in-restart &&
    has "$key" "$LOST_IN_RESTART rx-vlan-stag-hw-parse" && return
  has_trait lost-in-reset || return 1
  [[ ${set_in[$channels]-} == ?("${was_in[$channels]-}") ]] || requeued=yes run_queues=${set_in[$channels]##*$'\t'}
  [[ $kind == irq && (-z ${RUN_DONE[run]} || -z $left) ]] && is_new_interrupt && return
  [[ -z ${RUN_DONE[run]} || -n ${moved[$key]-}$requeued ]] && driver_may_have_set "$key" "$found"
}

# A new interrupt starts on the CPUs that a run has made the default, which may be just one. A change of the queues
# makes new ones, and so does a driver reload. All that the run has not pinned are then there.
is_new_interrupt() {
  local cpus queue unpinned=0 default=$'.*/default_smp_affinity\tvalue\t([0-9a-f,]+)'
  [[ ${RUN_SET[*]} =~ $default ]] && cpus_from_mask cpus "${BASH_REMATCH[1]}" && [[ $cpus == "$found" ]] || return 1
  for queue in "${!after[@]}"; do
    [[ -n ${QUEUE_IRQS[queue]-} ]] || continue
    [[ -z ${asked[$queue]-} || -z ${RUN_DONE[run]} && ${after[$queue]} != "${asked[$queue]}" ]] || continue
    [[ ${after[$queue]} == "$found" ]] || return 1
    unpinned=$((unpinned + 1))
  done
  ((unpinned > 1)) || [[ -n $requeued ]]
}

# A file that was there before `apply`, and that has been edited since, stays as it is.
is_operators_file() {
  [[ $kind/${pairs[0]} == owned-file/content ]] && ! was_written "${pairs[1]}" && read_step && is_edited || return 1
  kept+=("$target has been edited since apply wrote it, so it is not reverted")
}

was_written() {
  local packed
  pack_step packed content "$1"
  [[ ${RUN_SET[*]} == *$'\t'"$packed"[$'\t\n']* ]]
}

# Whether the file that was last read has a text that is neither ours nor the one that the step asks for.
is_edited() {
  [[ ${now[0]-} == content && -n ${now[1]} && ${now[1]} != "${pairs[1]-}" ]] && ! was_written "${now[1]}"
}

# Comes before a file is written or removed.
keep_edited_file() {
  is_edited || return 0
  trouble='it has been edited, and a backup copy could not be created'
  cp -p --backup=numbered -- "$ROOT$target" "$ROOT$target.suritune-edited" 2>/dev/null &&
    note "$target has been edited; your version is saved as $target.suritune-edited"
}
