# `suritune apply --restore`: the steps are what earlier runs set, and not a plan for the load of the hour.
# It shares apply's variables.
import audit/drift apply/configure apply/prepare

review_restore() {
  local applied line port ports kind target pairs instance planned=()
  local -A main_of tuned_card
  find_applied
  for port in "${!tuned_card[@]}"; do
    is_other_card "$port" "${tuned_card[$port]}" || continue
    describe_other_card line "$port" "${tuned_card[$port]}"
    die "nothing was changed: $line" "'suritune apply' creates a plan for the new NIC"
  done
  for line in "${applied[@]}"; do
    unpack_step "$line"
    is_kept_file || [[ ${target##*/} == "$INCLUDE_DROP_IN" ]] && continue
    port_of_step port && [[ ! -d $NET/$port ]] || planned+=("$line")
  done
  read_tuned_sensor
  for line in "${planned[@]}"; do [[ $line != drop-in$'\t'* ]] || restart_for_drop_in; done
  steps=("${planned[@]}")
  for_each_main_file restore_configuration
  sort_steps steps
  planned=("${steps[@]}") steps=()
  review_steps "${planned[@]}"
  [[ ! -e $ROOT$STORED_SETTINGS && ${wanted[*]} != *"$STORED_SETTINGS"* ]] || storing=yes
}

# The consents and the restart go by the facts of Suricata's ports, and of the others that were tuned.
read_tuned_sensor() {
  ports_of_steps ports "${planned[@]}"
  import collect/collect
  collect_snapshot machine suricata
  for port in "${CAPTURE_INTERFACES[@]}"; do [[ ! -d $NET/$port ]] || has "$port" "$ports" || ports+=${ports:+ }$port; done
  [[ -z $ports ]] || OPTION[interface]=$ports
  collect_stages ports system counters
  read_facts
}

restart_for_drop_in() {
  local pid unit
  for instance in ${MACHINE[suricatas]-}; do
    fact pid SURICATA "$instance" pid && unit_of_process unit "$pid" && [[ $line == *"/$unit.d/"* ]] && instance_of[$line]=$instance
  done
}

restore_configuration() {
  local found pid start_folder config_file why='' path compared=0
  found=$'\n'$(compare_configuration)
  find_reader "$main_file"
  for instance in ${MACHINE[suricatas]-} ''; do fact path SURICATA "$instance" pid && [[ $path == "$pid" ]] && break; done
  case $found in
    *$'\n'missing$'\t'*) restore_missing_files ;;
    *$'\n'@(unread|unused)$'\t'*) why="No running Suricata can read $main_file, so its tuning cannot be compared or restored." ;;
    *$'\n'@(gone|overridden|hiding)$'\t'*) restore_instance ;;
    *) ! needs_drop_in "$instance" || restore_instance ;;
  esac
  [[ -z $why ]] || held_back[$why]+='' untuned=yes
}

restore_instance() {
  why_unfit why "$instance"
  echo '[]' >"$WORK/edits.json"
  [[ -n $why ]] || configure_instance "$instance"
}

restore_missing_files() {
  local trouble="cannot write to $WORK"
  begin_draft || die "nothing was changed: $trouble"
  for path in "${!main_of[@]}"; do
    [[ ${main_of[$path]} == "$main_file" && ! -e $ROOT$path ]] || continue
    draft_file "${path##*/}" "${own_text[$path]}"
    add_step steps include-file "$path" content "${own_text[$path]}" like "$main_file"
    instance_of[${steps[-1]}]=$instance
  done
  on_draft dump_in_full "$WORK/dump-after"
  test_draft "$WORK/dump-after" "'suricata -T' rejects the configuration even with suritune's files" || die "nothing was changed: $trouble"
}

# A plan goes by the load of the hour, which may be far below the one that the lost tuning was made for.
mention_lost_tuning() {
  local applied compared=0
  local -A own_text main_of tuned_card
  [[ ${RUN_SET[*]} == *include-file* ]] || return 0
  [[ $'\n'$(find_applied 2>/dev/null && for_each_main_file compare_configuration) == *$'\n'gone$'\t'* ]] || return 0
  echo "Suricata has lost the tuning from an earlier apply. This plan does not restore it. Run 'suritune apply --restore' for that."
}
