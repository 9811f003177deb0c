# Turns a plan into the steps that this machine needs now, with the values that it has. It only reads.
# It shares apply's variables: `steps` to carry out, `baseline` to journal, and what they touch.
import advice/nic apply/configure apply/environment apply/guards apply/persist apply/refusal apply/show

# gather_steps PLAN-FILE
gather_steps() {
  local id layout line kind target pairs edits=() blocked layout_obstacle=''
  local -A obstacle=()
  render apply/steps <"$1" >"$WORK/steps"
  find_obstacles <"$WORK/steps"
  while IFS=$'\t' read -r id layout line; do
    unpack_step "$line" || die "the plan has a step of an unknown kind: $kind"
    blocked=${obstacle[$line]-}
    [[ $layout != true ]] || blocked=${blocked:-$layout_obstacle}
    if [[ -n $blocked ]]; then
      hold_back "$blocked"
      untuned=yes
    elif [[ $kind == environment ]]; then
      gather_environment
    elif [[ ${SETTING_COST[$kind]} == restart ]]; then
      edits+=("$line")
    elif [[ $kind == cmdline ]]; then
      boot_steps+=("$line")
    else
      steps+=("$line") ids_of[$kind$'\t'$target]+=" $id"
      [[ $layout != true ]] || in_layout[$line]=yes
    fi
  done <"$WORK/steps"
  decide_storing "${steps[@]}" "${edits[@]}"
  add_configuration_steps "${edits[@]}"
  add_environment_steps
  sort_steps steps
}

# hold_back REASON: the step that was last unpacked is the operator's to carry out.
hold_back() {
  local text
  describe_step text
  held_back[$1]+="  ${text//$'\n'/$'\n'  }"$'\n'
}

# review_steps STEP...: shows those that would change something, and notes what they replace and touch.
# Each that the machine can take joins `steps`, `wanted` and, if it changes something, `baseline`.
review_steps() {
  local "${STEP_IN_HAND[@]}" line port
  for line; do
    unpack_step "$line"
    port_of_step port
    read_step || die "nothing was changed: cannot read $kind of $target: $trouble"
    if [[ -n $lacking ]]; then
      [[ -z ${in_layout[$line]-} ]] || die "nothing was changed: the layout needs $kind of $target, which this machine does not have"
      hold_back 'This machine or its driver has no such setting.'
      continue
    elif was_refused; then
      hold_back "This step was refused earlier. Run 'suritune apply --only ID' to try it again."
      continue
    fi
    remember_step "${pairs[@]}"
    if ((${#differing[@]})); then
      if [[ -z ${instance_of[$line]-unset} ]]; then show_change live; else show_change "${SETTING_COST[$kind]/-/ }"; fi
      note_change
      [[ -z ${instance_of[$line]-} ]] || has "${instance_of[$line]}" "$restarted" || restarted+=" ${instance_of[$line]}"
    elif [[ -z $port ]] || ! has "$port" "$reset_ports"; then
      continue
    fi
    steps+=("$line")
    add_to_baseline
  done
}

# remember_step KEY VALUE...: the step joins `wanted`, in a form that means the same after a reboot.
remember_step() {
  local pairs=("$@")
  ! has_trait this-boot || kind_call lasting "$target" "${pairs[@]}"
  add_step wanted "$kind" "$target" "${pairs[@]}"
}

show_held_back() {
  local reason
  for reason in "${!held_back[@]}"; do
    printf '\nHeld back. %s\n%s' "$reason" "${held_back[$reason]}"
  done | printable_report
}
