# What `apply` does when the machine refuses a step. It shares apply's variables, and those of the step last read.
import audit/judge apply/journal apply/persist

declare -grA DESIGN_WITHOUT=([hash]='one queue' [table]='one queue' [interrupts]='the basic profile, which pins nothing'
  [queues]='the current queues, with an RSS table that uses only some of them')

# Whether the run is sound without the rest of this step: only advised recommendations want it, or its kind says so.
can_go_on() {
  local id ids=${ids_of[$kind$'\t'$target]-}
  # A restore has no recommendations behind its steps.
  [[ -z ${OPTION[restore]-} ]] || ! has_trait volatile || has_trait profile || {
    ((${#differing[@]})) && { ! kind_has is_dispensable || kind_call is_dispensable; }
    return
  }
  [[ -n $ids ]] && ((${#differing[@]})) || return 1
  kind_has is_dispensable && kind_call is_dispensable && return
  for id in $ids; do (load_recommendation "$id" && [[ $level == advised ]]) || return 1; done
}

# Goes on without what steps[at] could not set. The journal learns of it, so that --persist does not store it.
skip_step() {
  local name still_wanted=()
  note "skipped $kind of $target, which was refused: $trouble"
  skipped+=("$kind of $target")
  pack_step name "$kind" "$target"
  keep_other_keys "${pairs[@]}"
  ! has_trait all-or-none || { put_back "$name" && pairs=(); } || return 1
  if drop_keys "${differing[@]}"; then
    add_step still_wanted "$kind" "$target" "${pairs[@]}"
    steps[at]=${still_wanted[-1]}
  else
    unset "steps[at]"
    changes=$((changes - 1))
  fi
  add_to_journal "set"$'\t'"$name" "${still_wanted[@]/#/set$'\t'}"
}

# keep_other_keys KEY VALUE...: the journal's mark takes back all that the run wants of this kind and target.
keep_other_keys() {
  local lines pairs
  mapfile -t lines <<<"${RUN_SET[-1]}"
  pairs_among pairs "${lines[@]}"
  drop_keys "$@"
  add_step still_wanted "$kind" "$target" "${pairs[@]}"
}

# put_back KIND-AND-TARGET
put_back() {
  local "${STEP_IN_HAND[@]}" line undoing=yes
  for line in "${baseline[@]}"; do
    [[ $line == "$1"$'\t'* ]] || continue
    unpack_step "$line"
    carry_out_step || ! note "could not restore $kind of $target: $trouble" || return 1
  done
}

# The stored settings were drafted before anything was refused.
store_without_skipped_steps() {
  local "${STEP_IN_HAND[@]}" earlier kept text line wanted=()
  [[ ${#skipped[@]} != 0 && ${baseline[*]} == *$'owned-file\t'"$STORED_SETTINGS"$'\t'* ]] || return 0
  mapfile -t earlier < <(printf %s "${RUN_SET[@]}")
  gather_kept
  stored_text text "${kept[@]}"
  pack_step line owned-file "$STORED_SETTINGS" content "$text"
  add_to_journal "set"$'\t'"$line" && unpack_step "$line" || return 1
  carry_out_step || ! note "could not write $STORED_SETTINGS: $trouble"
}

# Whether all that the step would change was refused since the last boot. Naming its id asks for another try.
was_refused() {
  local index boot id
  ((${#REFUSED_IN[@]} && ${#differing[@]})) || return 1
  for id in ${ids_of[$kind$'\t'$target]-}; do ! has "$id" "${OPTION[only]-}" || return 1; done
  boot_id boot
  for ((index = 0; index < ${#differing[@]}; index += 2)); do
    [[ ${REFUSED_IN["$kind $target ${differing[*]:index:2}"]-} == "$boot" ]] || return 1
  done
}

# Reports a step that the run needs. Where a plan can do without it, `refused` becomes the value for --cannot-set.
fail_step() {
  local limit=''
  note "could not set $kind of $target: $trouble"
  ((${#differing[@]})) && kind_has limit && kind_call limit
  [[ -z $limit || -n $stopped_by ]] || has "$target:$limit" "${OPTION['cannot-set']-}" || refused=$target:$limit
}

# offer_next_design ARGUMENT...: follows a run that was undone. Unless that would overrule the operator's choice of
# plan or profile, it starts again in a new process, which plans from the machine as it is and asks as this one did.
offer_next_design() {
  local limit=${refused##*:} profile=${MACHINE[profile]} options
  [[ -n $refused && -z ${OPTION[restore]-} ]] || return 0
  echo "${refused%:*} does not allow its $limit to be set. The next best design is ${DESIGN_WITHOUT[$limit]}."
  case $limit/$profile in
    interrupts/*) profile=basic ;;
    @(hash|table)/@(symmetric-rss|per-cpu)) profile=single-queue ;;
  esac
  if [[ -z ${OPTION[plan]-} && (-z ${OPTION[asked]-} || ${MACHINE[profile]} == @(basic|single-queue) && ${MACHINE[profile]} == "$profile") ]]; then
    echo
    rm -rf -- "$WORK"
    trap - EXIT HUP PIPE INT TERM
    exec "$BASH" "$0" "$COMMAND" --cannot-set "$refused" "$@"
  fi
  options="${OPTION['cannot-set']:+${OPTION['cannot-set']} }$refused"
  echo "To use it, ${OPTION[plan]:+create a new plan and }give '--profile $profile --cannot-set ${options// /,}'."
}
