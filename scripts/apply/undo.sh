# Takes back what runs of `apply` did. It compares before it writes, so it can follow a run that stopped
# anywhere, and can itself be stopped and run again.
#
# A caller that asks first calls review_undo and carry_out_undo itself. One that undoes its own run sets
# `just_failed`: every value is then still ours.
import apply/guards apply/memcaps apply/ownership apply/show apply/service apply/stored apply/undo-configuration

# undo_runs FIRST: without asking.
undo_runs() {
  local steps=() baseline=() stopped=() started=() changes=0 touched_ports='' reset_ports='' running=''
  review_undo "$1"
  carry_out_undo "$1"
}

# review_undo FIRST: shows what undoing that run and those after it would change, and only reads. It fills `steps`,
# `baseline` (what a reset or a restart may lose), the services to be `stopped` and `started`, and their processes.
review_undo() {
  local "${STEP_IN_HAND[@]}" line setting_names=() kept=() reconfigured='' spared='' undoing=yes
  local -A was_in=() set_in=() runs_of=()
  index_runs "$1"
  for line in "${setting_names[@]}"; do [[ $line == @(include-|memcap)* ]] || find_old_value "$line"; done
  review_configuration_undo
  sort_steps steps undo
  for line in "${steps[@]}"; do
    unpack_step "$line"
    read_step || continue
    [[ ${#differing[@]} != 0 && -z $lacking ]] || continue
    if [[ $kind == include-* ]] && undoes_without_restart "$1"; then show_change live; else show_change "${SETTING_COST[$kind]/-/ }"; fi
    note_change
    [[ ${SETTING_COST[$kind]} != restart ]] || reconfigured=yes
  done
  for line in "${kept[@]}"; do say "Kept: $line."; done
  [[ -n ${just_failed-} ]] || for target in "${!FORMER_CARD[@]}"; do
    describe_other_card line "$target" "${FORMER_CARD[$target]}"
    say "Left out: $line, so the old values are not restored to it."
  done
  find_services "$1"
  review_lowering "$1"
  note_exposed_values
  steps=("${baseline[@]}" "${steps[@]}")
  merge_steps steps
  sort_steps steps undo
}

# A Suricata that someone has stopped stays so. One that a run has left stopped is started.
find_services() {
  local run line manager name repeated pids interrupted
  local -A seen=()
  for ((run = $1; run < ${#RUN_WAS[@]}; run++)); do
    interrupted=''
    [[ -n ${RUN_DONE[run]} && -n ${RUN_SET[run]} ]] || interrupted=yes
    while IFS= read -r line; do
      [[ -n $line && -z ${seen[$line]-} ]] || continue
      unpack_service "$line"
      find_service
      if has "${pids[0]-none}" "$spared"; then
        seen[$line]=yes
      elif [[ -n $reconfigured && -n ${pids[*]}$interrupted ]]; then
        stopped+=("$line") started+=("$line") seen[$line]=yes running+=${pids[*]:+ ${pids[*]}}
      elif [[ -z ${pids[*]} && -n $interrupted ]]; then
        started+=("$line") seen[$line]=yes
      fi
    done <<<"${RUN_RESTART[run]}"
  done
}

note_exposed_values() {
  local exposed=("${steps[@]}")
  for target in $reset_ports; do read_exposed_to_reset; done
  for line in "${exposed[@]}"; do
    unpack_step "$line"
    if has_trait lost-in-restart && ((${#stopped[@]})); then read_exposed_to_restart; fi
  done
}

# carry_out_undo FIRST: fails if anything is left. The journal then keeps just that, unless --forget was given.
carry_out_undo() {
  local first=$1 line stuck=() unstarted='' again='' linked undoing=yes last_try=''
  leave_installed_copy
  # With this, a revert that is killed can be finished. A full disk must not stand in its way, though.
  [[ -z ${baseline[*]}${stopped[*]} || -n ${just_failed-} ]] ||
    open_run "$first" "${baseline[@]/#/was$'\t'}" "${stopped[@]/#/restart$'\t'}"
  ports_with_link linked "$touched_ports"
  for line in "${stopped[@]}"; do stop_suricata "$line" || unstarted=yes; done
  for line in "${steps[@]}"; do undo_step "$line" || again=yes; done
  # On a full disk, the files that have gone meanwhile leave room. What follows a late step is seen to again.
  last_try=yes
  [[ -z $again ]] || for line in "${steps[@]}"; do undo_step "$line" || stuck+=("$line"); done
  undo_by_name "$first"
  lower_memcaps_live
  restart_watcher "$first"
  await_links "$linked"
  for line in "${started[@]}"; do start_suricata "$line" || unstarted=yes; done
  if [[ -n $unstarted${stuck[*]} && -z ${OPTION[forget]-} ]]; then
    keep_what_is_left
  else
    forget_runs "$first"
    ((first)) || rm -f -- "$IMMOVABLE"
  fi
  [[ -z $unstarted${stuck[*]} ]]
}

# undo_by_name FIRST: a later run may know an interrupt by another number, or as a capture queue's. Undoing that run
# leaves it where an earlier one put it, and only its name leads further back.
undo_by_name() {
  local line kind steps=() kept=() setting_names=() by_name=yes just_failed=''
  local -A was_in=() set_in=() runs_of=()
  ((${#RUN_WAS[@]} - $1 > 1)) || return 0
  index_runs "$1"
  for line in "${setting_names[@]}"; do
    kind=${line%%$'\t'*}
    ! has_trait this-boot || find_old_value "$line"
  done
  for line in "${steps[@]}"; do undo_step "$line" || stuck+=("$line"); done
}

# The runs become one finished run, which blocks no later apply. What was wanted stays only for what a reboot
# does not lose, so that it is never stored.
keep_what_is_left() {
  local kind target pairs name wanted lines=() restart=$unstarted boot
  for line in "${stuck[@]}"; do
    unpack_step "$line"
    lines+=("was"$'\t'"$line")
    [[ ${SETTING_COST[$kind]} != restart ]] || restart=yes
    name_of_step name "$line"
    has_trait volatile || while IFS= read -r wanted; do
      [[ $wanted != "$name"$'\t'* ]] || lines+=("set"$'\t'"$wanted")
    done < <(printf %s "${RUN_SET[@]:first}")
  done
  [[ -z $restart ]] || lines+=("${started[@]/#/restart$'\t'}")
  add_card_lines lines "${stuck[@]}"
  boot_id boot
  replace_runs "$first" "run"$'\t'"${RUN_TIME[first]}"$'\t'"$boot"$'\t'"${RUN_NETWORK[-1]}" "${lines[@]}" $'done\tleft'
}

# say_what_is_left [OPTION]: the option with which `revert` takes the same runs.
say_what_is_left() {
  local revert="suritune revert${1:+ $1}"
  note "everything else was restored. Run '$revert' to try again, or '$revert --forget' to abandon the values that still fail"
}

undo_step() {
  local "${STEP_IN_HAND[@]}"
  unpack_step "$1"
  if read_step; then
    ((${#differing[@]})) || return 0
    if [[ -n $lacking ]]; then
      [[ -n $last_try ]] || note "$kind of $target no longer exists, so there is nothing to restore"
      return 0
    fi
    keep_edited_file && change_step && return
  fi
  [[ -z $last_try ]] || say_how_to_restore
  return 1
}

say_how_to_restore() {
  local text line
  note "could not restore $kind of $target: $trouble"
  has_trait whole || ((${#differing[@]} == 0)) || pairs=("${differing[@]}")
  describe_step text
  note 'to do it by hand:'
  while IFS= read -r line; do note "  $line"; done <<<"$text"
}

# The copy that runs at boot is among the things to remove, and cannot be read from after that.
leave_installed_copy() {
  [[ $SCRIPTS != "$STATE"/* ]] || { cp -R -- "$SCRIPTS" "$WORK/scripts" && SCRIPTS=$WORK/scripts; }
}
