# Carries out the prepared steps: journal, stop Suricata, write, start it, and undo if a needed step fails.
# It shares apply's variables.
import apply/environment apply/memcaps apply/refusal apply/undo facts/drivers

run_steps() {
  local run=${#RUN_WAS[@]} line instance services=() cards=() earlier stopped_by=
  for instance in $restarted; do
    describe_suricata line "$instance" || die "nothing was changed: $trouble"
    services+=("$line")
  done
  # A lost connection must not leave a run half done; Ctrl-C undoes it after the step under way.
  trap '' HUP PIPE
  trap 'stopped_by=signal' INT TERM

  mapfile -t earlier < <(printf %s "${RUN_SET[@]}")
  add_card_lines cards "${baseline[@]}" "${wanted[@]}" "${earlier[@]}"
  open_run '' "${cards[@]}" "${baseline[@]/#/was$'\t'}" "${wanted[@]/#/set$'\t'}" ||
    die "nothing was changed: cannot write $JOURNAL; is the disk full?"

  arm_watchdog && make_changes && add_to_journal 'done' && return
  trap '' INT TERM
  echo 'Undoing this run.'
  if just_failed=yes undo_runs "$run"; then
    note 'the machine is back in its previous state'
  else
    refused=''
    say_what_is_left --last
  fi
  return 1
}

add_to_journal() { journal "$@" || ! note "cannot write $JOURNAL"; }

make_changes() {
  local line instance linked
  ports_with_link linked "$reset_ports"
  try_doubtful_keys || return 1
  ((${#services[@]} == 0)) || add_to_journal "${services[@]/#/restart$'\t'}" || return 1
  for line in "${services[@]}"; do stop_suricata "$line" || return 1; done
  carry_out_steps && await_links "$linked" || return 1
  ((changes)) || { note 'every step was refused' && return 1; }
  # A link that comes up negotiates its pause frames anew.
  [[ -z $linked ]] || carry_out_steps settles || return 1
  for line in "${services[@]}"; do start_suricata "$line" || return 1; done
  # That can reset the card once more, and so does Suricata if it attaches an XDP program.
  [[ -z $linked${services[*]} ]] || carry_out_steps lost-in-reset || return 1
  raise_memcaps_live && store_without_skipped_steps || return 1
  restart_watcher "$run"
  for instance in $restarted; do environment_took_effect "$instance" && await_packets "$instance" || return 1; done
  [[ -z $stopped_by ]]
}

# Only writing a key shows whether some drivers take it. That is found out while Suricata still runs.
try_doubtful_keys() {
  local "${STEP_IN_HAND[@]}" line settable
  for line in "${wanted[@]}"; do
    unpack_step "$line"
    [[ $kind/${pairs[0]-} == rss/hkey ]] || continue
    driver_fact settable "$target" key_settable
    [[ $settable != shown ]] || continue
    pairs=("${pairs[@]::2}")
    carry_out_step || { fail_step && return 1; }
  done
}

# carry_out_steps [TRAIT]
carry_out_steps() {
  local "${STEP_IN_HAND[@]}" at line
  for at in "${!steps[@]}"; do
    line=${steps[at]}
    unpack_step "$line"
    (($# == 0)) || has_trait "$1" || continue
    progress "Setting $kind of $target"
    trouble=interrupted differing=()
    [[ -z $stopped_by ]] && keep_edit_of_own_file && carry_out_step && continue
    progress
    if [[ -z $stopped_by ]] && can_go_on; then
      skip_step || return 1
    else
      fail_step
      return 1
    fi
  done
  progress
}

# The journal would forget such an edit with the last revert.
keep_edit_of_own_file() {
  [[ $kind == owned-file && ${RUN_SET[*]::run} == *"$kind"$'\t'"$target"$'\t'* ]] || return 0
  read_step && keep_edited_file
}

# It is armed before the first change, as that change may be the one that cuts the connection.
arm_watchdog() {
  [[ -n ${OPTION['revert-after']-} ]] || return 0
  { echo "${OPTION['revert-after']} $run ${RUN_TIME[run]}" >"$UNCONFIRMED" && sync -- "$UNCONFIRMED"; } 2>/dev/null &&
    start_watchdog && return
  note 'could not start the timer for --revert-after'
  return 1
}
