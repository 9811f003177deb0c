# What `revert` does with Suricata's configuration: it takes out what `apply` wrote, and tests what is left.
# It shares undo.sh's variables.
import core/records collect/suricata-unit apply/ownership apply/try-include

# Follows index_runs. Adds to `steps` and `kept`, or ends the command.
review_configuration_undo() {
  local name mains=() main_file
  local -A files_of=()
  for name in "${setting_names[@]}"; do
    [[ $name == include-* ]] || continue
    unpack_step "$name${was_in["${runs_of[$name]%% *}:$name"]}"
    if [[ $kind == include-line ]]; then main_file=$target; else main_file=${pairs[-1]}; fi
    [[ -n ${files_of[$main_file]+set} ]] || mains+=("$main_file") files_of[$main_file]=''
    [[ $kind == include-line ]] || files_of[$main_file]+=" ${target##*/}"
  done
  for main_file in "${mains[@]}"; do undo_configuration; done
}

# For `main_file`. text_of[NAME] is what each of our files ends as, or nothing where it goes.
undo_configuration() {
  local pid start_folder config_file name names lines=() main_text='' folder=${main_file%/*}
  local -A text_of=() has_their_keys=()
  read -ra names <<<"${files_of[$main_file]}"
  for name in "${names[@]}"; do undo_own_file; done
  find_reader "$main_file"
  undo_drop_in
  if [[ -f $ROOT$main_file ]]; then
    undo_include_lines
    with_include_lines main_text "$main_file" "${lines[@]}" || die "nothing was changed: cannot edit $main_file"
    add_step steps include-line "$main_file" "${lines[@]}"
    keep_what_is_included
    [[ -n ${just_failed-} ]] || { test_what_is_left && spare_suricata; }
  fi
  for name in "${names[@]}"; do
    if [[ -n ${text_of[$name]} ]]; then pairs=(content "${text_of[$name]}" exists yes); else pairs=(exists no); fi
    add_step steps include-file "$folder/$name" "${pairs[@]}" like "$main_file"
  done
}

# Follows the file `name` back through the runs, newest first.
undo_own_file() {
  local setting run present='' text edited='' keys='' dropped said=''
  local -A found written
  read_verbatim present "$ROOT$folder/$name"
  text=$present
  pack_step setting include-file "$folder/$name"
  for run in ${runs_of[$setting]-}; do
    values_in found "${was_in["$run:$setting"]}"
    # What a failed revert left has only the text that it meant to write.
    values_in written "${set_in["$run:$setting"]-}" || written=([content]=$text)
    if [[ $text == "${written[content]-}" || -n ${just_failed-} ]]; then
      text=${found[content]-} keys=''
    elif [[ -n $text && $text != "${found[content]-}" ]]; then
      : "${edited:=$text}"
      take_run_out
      [[ -z $dropped ]] || said=$dropped
    fi
  done
  text_of[$name]=$text
  [[ -z $keys || -n ${found[content]-} ]] || has_their_keys[$name]=yes kept+=("your keys in $folder/$name stay active: $keys")
  [[ -n $edited && $text != "$present" ]] || return 0
  kept+=("a copy of the edited $name, as $folder/$name.suritune-edited${said:+. Your edits under $said are no longer active. Repeat them in $main_file}")
  # A file that is not as we last wrote it is copied as it is replaced. This one was edited before a later run.
  ! was_written "$present" || add_step steps include-file "$folder/$name.suritune-edited" content "$edited" like "$main_file"
}

take_run_out() {
  { IFS= read -r -d '' keys && IFS= read -r -d '' dropped && IFS= read -r -d '' text; } < <(
    jq_with_modules -nj -f "$SCRIPTS/apply/include-undo.jq" --rawfile now <(printf %s "$text") \
      --rawfile was <(printf %s "${found[content]-}") --rawfile set <(printf %s "${written[content]-}")
  ) || die "nothing was changed: cannot separate your edits of $folder/$name from suritune's settings; move that file elsewhere"
  [[ -n $keys${found[content]-} ]] || text=''
}

# Fills `lines`. One goes with its file, and stays while the file has the operator's keys.
undo_include_lines() {
  local setting run key text now
  local -A found written value=([include]='')
  pack_step setting include-line "$main_file"
  for run in ${runs_of[$setting]-}; do
    values_in found "${was_in["$run:$setting"]}"
    values_in written "${set_in["$run:$setting"]-}"
    for key in "${!found[@]}"; do
      name_for_key name "$main_file" "$key"
      [[ -n ${value[$key]-} ]] || { include_line_read "$main_file" "$key" '' && value[$key]=${now[1]}; }
      [[ ${value[$key]-} != "${written[$key]-${value[$key]-}}" || -n ${has_their_keys[$name]-} && ${found[$key]} == none ]] ||
        value[$key]=${found[$key]}
    done
  done
  for key in "${!value[@]}"; do
    name_for_key name "$main_file" "$key"
    [[ -n ${text_of[$name]-} || -z ${text_of[$name]+set} && -f $ROOT$folder/$name ]] || value[$key]=none
    # A port's entry may have gone since.
    [[ -n ${value[$key]} ]] && with_include_lines text "$main_file" "$key" "${value[$key]}" 2>/dev/null &&
      lines+=("$key" "${value[$key]}")
  done
}

# Our drop-in goes with the file that it includes, unless that file stays for the operator's keys.
undo_drop_in() {
  local at "${STEP_IN_HAND[@]}"
  include_name name "$main_file"
  for at in "${!steps[@]}"; do
    unpack_step "${steps[at]}"
    [[ $kind == drop-in && ${target##*/} == "$INCLUDE_DROP_IN" && ${pairs[0]} != content ]] || continue
    [[ ${RUN_SET[*]} =~ "$target"$'\tcontent\t'[^$'\n']*"$INCLUDE_VARIABLE=$folder/$name" ]] || continue
    if [[ -n ${has_their_keys[$name]-} ]]; then
      unset 'steps[at]'
      kept+=("$target, which includes $name")
    elif was_started_by_drop_in; then
      take_off_command_line "$name"
    fi
  done
}

# A file of ours that the operator includes from elsewhere is emptied, and not removed.
keep_what_is_included() {
  local at path included=("${LAUNCH_INCLUDES[@]}") list=(awk -f "$SCRIPTS/collect/suricata-includes.awk")
  mapfile -t -O "${#included[@]}" included < <("${list[@]}" <<<"$main_text" | sed -n 's/^include //p')
  for ((at = 0; at < ${#included[@]} && at < MOST_CONFIG_FILES; at++)); do
    name=${included[at]##*/}
    absolute path "${included[at]}" "$folder"
    if has "$name" "${names[*]}"; then
      [[ -z ${text_of[$name]} && -e $ROOT$folder/$name ]] || continue
      text_of[$name]=$'%YAML 1.1\n---\n'$INCLUDE_HEADING$'\n'
      kept+=("$folder/$name, with no settings, because something else includes it")
    elif [[ -f $ROOT$path ]]; then
      mapfile -t -O "${#included[@]}" included < <("${list[@]}" "$ROOT$path" | sed -n 's/^include //p')
    fi
  done
}

test_what_is_left() {
  local text why changed=''
  read_verbatim text "$ROOT$main_file" && [[ $text == "$main_text" ]] || changed=yes
  # Only a full disk stops a draft, and that must not stop a revert.
  { begin_draft && draft_file "${config_file##*/}" "$main_text"; } 2>/dev/null || return 0
  for name in "${names[@]}"; do
    text='' && read_verbatim text "$ROOT$folder/$name"
    [[ $text == "${text_of[$name]}" ]] || changed=yes
    draft_file "$name" ${text_of[$name]:+"${text_of[$name]}"} 2>/dev/null || return 0
  done
  if [[ -z $changed ]] || draft_passes; then return 0; fi
  why=$trouble
  # One that fails today is no reason to keep it.
  begin_draft && draft_passes || return 0
  die "nothing was changed: $why" "fix $main_file so that it loads without suritune's settings, then try again"
}

spare_suricata() {
  local port
  if [[ -n $pid ]] && find_dead_port port "$WORK/dump-left"; then
    spared+=" $pid"
    kept+=("the running Suricata with its old settings, because it would not start again without $port. Remove that interface from its configuration, and restart it soon")
  fi
  rm -f -- "$WORK/dump-left"
}

draft_passes() {
  local refusal="'suricata -T' rejects the configuration that would remain"
  on_draft dump_in_full "$WORK/dump-left" || ! first_error "$refusal" "$WORK/error" "$WORK/dump-left" || return
  test_draft "$WORK/dump-left" "$refusal"
}
