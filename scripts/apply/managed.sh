# How our file reaches a Suricata whose main file is written by a configuration manager, and so is not ours to edit.
# It shares configure.sh's variables.
import collect/suricata-unit plan/pillar

is_managed() { [[ -n ${SURICATA[generator]-}${OPTION[managed]-} ]]; }

# Sets `route`, or fails with `trouble` set. It follows locate_configuration.
#   lines      apply adds include lines to the main file
#   drop-in    a drop-in for its unit, `drop_in`, gives it --include; `drop_in_text` is that file
#   theirs     the operator's own command or template includes our file already
choose_route() {
  local name=${include_file##*/} text unit command_now command_theirs command_file
  route=lines
  if changes_method; then
    route='drop-in'
    draft_drop_in
  elif is_on_command_line "$name" && ! was_started_by_drop_in; then
    route=theirs
  elif is_managed || was_started_by_drop_in || had_drop_in; then
    route='drop-in'
    draft_drop_in && return
    route=theirs
    read_verbatim text "$ROOT$main_file" && includes "$text" "$name"
  fi
}

changes_method() { [[ ${SURICATA[method]-${LAUNCH[method]}} != "${LAUNCH[method]}" ]]; }

had_drop_in() { [[ ${RUN_SET[*]} == *"$INCLUDE_VARIABLE=$include_file\\n"* ]]; }

# systemd cannot add to a command, so the drop-in repeats the unit's own, with its variables as they are written.
draft_drop_in() {
  local started='' program command
  trouble='Suricata does not have its own systemd unit'
  [[ -z ${SURICATA[container]-} ]] && read_unit_command || return
  read -r -d '' started <"$ROOT/proc/$pid/cmdline"
  program=${command_theirs%%[[:space:]]*} program=${program##+([-+!:])}
  trouble="$unit starts Suricata through another program"
  [[ -n $program && ${program##*/} == "${started##*/}" && $program != */init.d/* && $command_theirs != *' ; '* ]] || return
  trouble="the command of $unit cannot take another option"
  [[ "$command_theirs " != *' -- '* && $include_file == +([A-Za-z0-9_./-]) ]] || return
  trouble="$command_file would override suritune's drop-in"
  [[ $command_file != *.d/* || ! ${command_file##*/} > $INCLUDE_DROP_IN ]] || return
  trouble="the command of $unit does not name the capture method itself"
  with_method command "$command_theirs" "${SURICATA[method]-}" || ! changes_method || return
  drop_in=$UNIT_FOLDER/$unit.d/$INCLUDE_DROP_IN
  drop_in_text="$WRITTEN_BY
# It repeats the unit's command with one more option. If that command changes, run 'suritune apply --restore'.
[Service]
Environment=$INCLUDE_VARIABLE=$include_file
ExecStart=
ExecStart=$command --include $include_file
"
}

drop_in_is_in_place() {
  local text
  [[ -f $ROOT$drop_in ]] && read_verbatim text "$ROOT$drop_in" && [[ $text == "$drop_in_text" ]]
}

# needs_drop_in INSTANCE: its tuning hangs on lines that a template would remove, or on a command that has changed.
needs_drop_in() {
  local pid start_folder config_file main_file include_file route drop_in drop_in_text trouble
  use_suricata "$1"
  ((${SURICATA[own_files]-0})) && recall_launch && locate_configuration && choose_route && [[ $route == drop-in ]] && ! drop_in_is_in_place
}

# why_no_route VARIABLE: follows a failed choose_route.
why_no_route() {
  if changes_method; then
    printf -v "$1" %s "The capture method is an option of the command that starts Suricata, and $trouble. Use 'suritune plan --capture ${OPTION[capture]} --format script', and change that command yourself."
    return
  fi
  printf -v "$1" '%s %s %s' "${SURICATA[generator]:-A configuration manager} writes Suricata's configuration, and $trouble." \
    "Add '--include $include_file' to the command that starts Suricata, and restart it." \
    'Then run apply again. It will write only that file.'
}

# show_pillar PLAN-FILE: Salt makes Security Onion's configuration, and its container has that one file.
show_pillar() {
  local instance generator
  for instance in ${MACHINE[suricatas]-}; do
    fact generator SURICATA "$instance" generator
    [[ $generator == 'Security Onion' ]] || continue
    printf '\nThe pillar for Security Onion:\n'
    print_pillar "$1"
    return
  done
}
