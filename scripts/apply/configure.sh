# Turns the plan's edits of Suricata's configuration into steps: our files, and the lines that include them.
# It shares apply's variables.
import settings/shared/step audit/drift-configuration plan/include apply/managed apply/memcaps apply/try-include

# Reads what steps.jq prints. Sets obstacle[STEP] to why an edit is not ours to make, and `layout_obstacle` to why
# the layout must then wait.
find_obstacles() {
  local layout line kind target pairs instance why
  local -A unfit=()
  while IFS=$'\t' read -r _ layout line; do
    [[ $line == @(yaml|cpu-affinity)$'\t'* ]] || is_method "${line%%$'\t'*}" || continue
    unpack_step "$line"
    instance=$target
    ! is_method "$kind" || fact instance CAPTURE "$target" suricata
    [[ -n ${unfit[$instance]+set} ]] || why_unfit "unfit[$instance]" "$instance"
    why=${unfit[$instance]}
    [[ -n $why ]] || why_defeated why
    [[ -n $why ]] || continue
    obstacle[$line]=$why
    [[ $layout != true ]] || layout_obstacle=$why
  done
}

# why_unfit VARIABLE INSTANCE: why none of its configuration can be changed, or nothing.
why_unfit() {
  local _why='' pid start_folder config_file main_file include_file route drop_in drop_in_text trouble
  use_suricata "$2"
  if [[ -n ${MACHINE[assumed_suricata]-} ]]; then
    _why="Suricata is not running, so a new configuration cannot be tested. 'suritune plan --format yaml' prints the settings."
  elif [[ ${SURICATA[generator]-} == 'Security Onion' ]]; then
    _why="Security Onion generates Suricata's configuration from a Salt pillar. 'suritune plan --format pillar' prints the values for the pillar."
  elif [[ -n ${SURICATA[generator]-} && -n ${SURICATA[container]-} ]]; then
    _why="${SURICATA[generator]} writes the container's configuration. Use it to deploy the output of 'suritune plan --format yaml', and add --include to Suricata's command line."
  elif ((${SURICATA[major]-7} < 7)); then
    _why="An include file that overrides single keys needs Suricata 7 or later."
  elif ! recall_launch || ! dump_in_full "$WORK/dump-$pid"; then
    _why="Suricata's configuration cannot be read. 'suricata -T' shows why."
  elif ! locate_configuration; then
    _why="The directory of $config_file is not mounted from this host, so a new file in it would be lost. Mount the whole directory."
  elif shares_configuration; then
    _why="Another Suricata also reads $config_file. Give each Suricata its own file."
  elif is_foreign "$include_file"; then
    _why="$include_file was not written by suritune. Rename that file."
  elif [[ -z ${SURICATA[outdated_file]-} ]] && find_dead_port _why "$WORK/dump-$pid"; then
    _why="Suricata would not start again, because its interface $_why no longer exists. First remove that interface from its configuration."
  elif ! choose_route; then
    why_no_route _why
  fi
  printable "$1" "$_why"
}

is_foreign() { [[ -L $ROOT$1 ]] || { [[ -e $ROOT$1 ]] && ! grep -qsF -- "$INCLUDE_HEADING" "$ROOT$1"; }; }

# Sets `main_file` and `include_file`, as the host names them: a container's own paths go when it stops.
locate_configuration() {
  local name seen
  main_file=$config_file
  [[ -z ${SURICATA[container]-} ]] || restore_text main_file "${SURICATA[edit_in]-}"
  include_name name "$main_file"
  include_file=${main_file%/*}/$name
  instance_path seen "$pid" "${config_file%/*}/" && [[ $seen -ef $ROOT${main_file%/*}/ ]] &&
    instance_path seen "$pid" "$config_file" && [[ $seen -ef $ROOT$main_file ]]
}

shares_configuration() {
  local other other_pid path
  for other in ${NAMES[SURICATA]}; do
    fact other_pid SURICATA "$other" pid && [[ $other_pid != "$pid" ]] && fact path SURICATA "$other" config_file &&
      instance_path path "$other_pid" "$path" && [[ $path -ef $ROOT$main_file ]] && return
  done
  return 1
}

# why_defeated VARIABLE: what on the command line would defeat the step that was last unpacked, or nothing.
why_defeated() {
  local argument
  local -A asked
  pairs_into asked "${pairs[@]}"
  if overriding_argument argument "$kind" "$target" "${pairs[@]}"; then
    printf -v "$1" "Suricata is started with '%s', which overrides the configuration files." "$argument"
  elif [[ $kind == cpu-affinity && -n ${asked[order]-} ]] && read_arguments "${SURICATA[pid]}" &&
    [[ ${LAUNCH[interfaces]-} != ?(" ${asked[order]//,/ }") ]]; then
    printf -v "$1" %s "Suricata's command line names its interfaces, which overrides the order of the entries."
  fi
}

# add_configuration_steps EDIT...: adds to `steps`, and notes in instance_of[STEP] what must restart.
add_configuration_steps() {
  local instance instances=() why
  printf '%s\n' "$@" | jq -Rn '{steps: [inputs | select(. != "") | split("\t")
    | {kind: .[0], target: .[1], cost: "restart", values: ([range(2; length; 2) as $at | {(.[$at]): .[$at + 1]}] | add)}]}' \
    >"$WORK/configuration.json"
  list_edits "$WORK/configuration.json" >"$WORK/edits.json"
  mapfile -t instances < <(jq -r 'map(.instance) | unique[]' "$WORK/edits.json")
  for instance in ${MACHINE[suricatas]-}; do
    if has "$instance" "${instances[*]}" || ! is_outdated "$instance"; then continue; fi
    why_unfit why "$instance"
    [[ -n $why ]] || instances+=("$instance")
  done
  for instance in "${instances[@]}"; do configure_instance "$instance"; done
}

# is_outdated INSTANCE: whether this run should write our files again, even with no new value for them.
is_outdated() {
  local outdated
  [[ -z ${OPTION[plan]-} && (-z ${OPTION[only]-} || ${OPTION[only]} == *suricata.hidden-edits*) ]] || return
  fact outdated SURICATA "$1" outdated_file
  [[ -n $outdated ]] || needs_drop_in "$1"
}

configure_instance() {
  local pid start_folder config_file main_file include_file earlier=/dev/null main_text name trouble lines files port_files
  local route drop_in drop_in_text restarts='' new_command=''
  local -A text_of=()
  use_suricata "$1"
  if ! recall_launch || ! locate_configuration || ! choose_route; then die "nothing was changed: $1 has just stopped"; fi
  read_verbatim main_text "$ROOT$main_file" || die "nothing was changed: cannot read $main_file"
  ! copy_to_keep "$include_file" || earlier=$WORK/kept-${include_file##*/}
  progress "Testing the configuration of $1"
  trouble="Suricata cannot read $main_file without suritune's files"
  if ! dump_without "$WORK/dump-theirs" "${include_file##*/}" || ! read_port_files || ! carry_over "$1" ||
    ! { [[ $route == lines ]] && draft_settings "$1" by-port || draft_settings "$1" whole; } ||
    ! test_draft "$WORK/dump-after" "'suricata -T' rejects the new settings"; then
    progress
    die "nothing was changed: $trouble"
  fi
  progress
  [[ $route != drop-in ]] || { drop_in_is_in_place && is_on_command_line "${include_file##*/}"; } || new_command=yes
  can_raise_live "$1" "$new_command" || restarts=$1
  if draft_is_in_place; then
    [[ -z $restarts ]] || held_back["$include_file already has these settings. Restart Suricata."]+=''
    return
  fi
  for name in "${files[@]}"; do
    add_step steps include-file "${main_file%/*}/$name" content "${text_of[$name]}" like "$main_file"
    instance_of[${steps[-1]}]=$restarts
  done
  add_step steps include-line "$main_file" "${lines[@]}"
  instance_of[${steps[-1]}]=$restarts
  [[ $route != drop-in ]] || add_step steps drop-in "$drop_in" content "$drop_in_text"
  instance_of[${steps[-1]}]=$restarts
}

# copy_to_keep PATH: to $WORK/kept-NAME. A file that is not included is not in force, so only --restore keeps its keys.
copy_to_keep() {
  local text
  if [[ -z ${own_text[$1]-} ]]; then
    [[ -f $ROOT$1 ]] && { includes "$main_text" "${1##*/}" || is_on_command_line "${1##*/}"; } || return
  fi
  own_reference text "$1"
  printf %s "$text" >"$WORK/kept-${1##*/}"
}

# carry_over INSTANCE: where no line is to include the ports' files, or a line has gone, their keys become edits. The dump
# that the draft is held to is then that without them, and with the file that is kept.
carry_over() {
  local port name text ports includes=("${LAUNCH_INCLUDES[@]}")
  [[ $route != lines || -n ${OPTION[restore]-} ]] || return 0
  mapfile -t ports < <(jq -r 'keys[]' <<<"$port_files")
  trouble="Suricata cannot read the files in the directory of $main_file"
  begin_draft && draft_file "${config_file##*/}" "$main_text" || return
  for port in "${ports[@]}"; do
    include_name name "$main_file" "$port"
    draft_file "$name" $'%YAML 1.1\n---\n' && dump_own_file "${main_file%/*}/$name" || return
    # A section that stands whole in our main file has replaced them.
    grep -q '^af-packet:' -- "$earlier" || {
      render apply/port-edits --arg instance "$1" --slurpfile own "$WORK/own-$name.json" <"$WORK/edits.json" >"$WORK/more-edits.json" &&
        mv -- "$WORK/more-edits.json" "$WORK/edits.json"
    } || return
  done
  name=${include_file##*/}
  [[ $earlier == /dev/null ]] || { read_verbatim text "$earlier" && draft_file "$name" "$text" && LAUNCH_INCLUDES+=("$name"); } || return
  on_draft dump_in_full "$WORK/dump-$pid" || return
  LAUNCH_INCLUDES=("${includes[@]}")
  [[ $route != drop-in ]] || is_on_command_line "$name" || LAUNCH_INCLUDES+=("$name")
}

# Sets `port_files` to the text of each port's file, as JSON, for those that are in force.
read_port_files() {
  local port name arguments=()
  while IFS= read -r port; do
    include_name name "$main_file" "$port"
    ! copy_to_keep "${main_file%/*}/$name" || arguments+=(--rawfile "$port" "$WORK/kept-$name")
  done < <(sed -n 's/^af-packet\.[0-9]*\.interface = //p' "$WORK/dump-theirs" && tr ' ' '\n' <<<"${LAUNCH[interfaces]-}" | grep .)
  trouble="cannot read the files in the directory of $main_file"
  port_files=$(jq -nc "${arguments[@]}" '$ARGS.named')
}

# draft_settings INSTANCE by-port|whole: drafts our `files`, each with text_of[NAME], and the `lines` that include them.
# A port's keys go in a file that its own entry includes. Where that fails, af-packet is written whole.
draft_settings() {
  local port name text form=$port_files
  [[ $2 == by-port ]] || form=null
  trouble="the capture or threading section in $config_file is written in a form that suritune cannot copy"
  render_include "$1" "$WORK/edits.json" "$WORK/dump-$pid" "$earlier" "$WORK/dump-theirs" "$form" || return
  read_verbatim text "$WORK/include.yaml"
  name=${include_file##*/} files=("$name") text_of[$name]=$text lines=(include "$name")
  while IFS= read -r -d '' port && IFS= read -r -d '' text; do
    include_name name "$main_file" "$port"
    if [[ -z $text ]]; then
      lines+=("port/$port" none)
    else
      ! is_foreign "${main_file%/*}/$name" || return
      files+=("$name") text_of[$name]=$text lines+=("port/$port" "$name")
    fi
  done < <(jq -j --argjson old "$port_files" \
    '.ports // ($old | map_values("")) | to_entries[] | .key, "\u0000", .value, "\u0000"' "$WORK/include.json")
  [[ $route == lines ]] || lines=()
  trouble="cannot write to $WORK"
  with_include_lines text "$main_file" "${lines[@]}" 2>/dev/null && begin_draft && draft_file "${config_file##*/}" "$text" || return
  for name in "${files[@]}"; do draft_file "$name" "${text_of[$name]}" || return; done
  compare_draft "$WORK/dump-$pid"
}

draft_is_in_place() {
  local name text
  [[ $route != drop-in ]] || drop_in_is_in_place || return
  with_include_lines text "$main_file" "${lines[@]}" && [[ $text == "$main_text" ]] || return
  for name in "${files[@]}"; do
    read_verbatim text "$ROOT${main_file%/*}/$name" && [[ $text == "${text_of[$name]}" ]] || return
  done
}
