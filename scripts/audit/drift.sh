# Compares this machine with what `apply` has set, through the settings' own readers, and changes nothing.
# The snapshot gets only the outcome, in commands/drift. A line is STATE, TARGET and DETAIL, apart by tabs:
#   applied    the time of the last run         compared   a number of values
#   lost       a part of a profile is as a driver starts       changed    any other value that differs
#   removed    a file of ours                   absent     a port
#   replaced   a port, and both cards           unread     what could not be compared, and why
# audit/drift-configuration.sh adds states of its own. The last line is `end`.
import settings/shared/applied audit/drift-configuration

MOST_KEYS_SHOWN=4

collect_drift() {
  local why
  if [[ -d $STATE && ! -x $STATE ]]; then
    drift_line unread '' 'only root can read the journal; run the audit with sudo'
  elif [[ -e $JOURNAL || -e $ROOT$STORED_SETTINGS ]] && ! (compare_with_applied) 2>"$WORK/drift.error"; then
    read -r why <"$WORK/drift.error"
    why=${why#suritune: } why=${why%; nothing was changed}
    drift_line unread '' "${why//"$ROOT"\///}"
  fi
  echo end
} >"$SNAPSHOT/commands/drift"

drift_line() { printf '%s\t%s\t%s\n' "$1" "${2//[[:cntrl:]]/?}" "${3//[[:cntrl:]]/?}"; }

compare_with_applied() {
  local "${STEP_IN_HAND[@]}" applied line port compared=0 passed_over='' written=yes
  local -A own_text main_of tuned_card
  read_journal
  refuse_other_network 0
  ((${#RUN_DONE[@]} == 0)) || [[ -n ${RUN_DONE[-1]} ]] ||
    die "an apply or revert of ${RUN_TIME[-1]%T*} is still running or was killed; if it was killed, 'suritune revert --last' undoes it"
  find_applied
  ((${#applied[@]} + ${#own_text[@]} + ${#tuned_card[@]})) || return 0
  drift_line applied '' "${RUN_TIME[*]: -1}"
  for_each_main_file compare_configuration
  for port in "${!tuned_card[@]}"; do
    is_other_card "$port" "${tuned_card[$port]}" || continue
    describe_other_card line "$port" "${tuned_card[$port]}"
    drift_line replaced "$port" "$line"
    passed_over+=" $port"
  done
  for line in "${applied[@]}"; do unpack_step "$line" && compare_step; done
  drift_line compared '' "$compared"
}

compare_step() {
  if port_of_step port; then
    ! has "$port" "$passed_over" || return 0
    [[ -d $NET/$port ]] || { passed_over+=" $port" && drift_line absent "$port" '' && return; }
  fi
  compared=$((compared + ${#pairs[@]} / 2))
  if [[ $kind == @(owned-file|drop-in) ]]; then
    # What the loss of that drop-in takes with it is found with the configuration.
    is_kept_file || [[ ${target##*/} == "$INCLUDE_DROP_IN" ]] || drift_line removed "$target" ''
  elif [[ $kind == irq ]] && ! port_is_up "$port"; then
    drift_line unread "$target" "$port is down, so its IRQs are not visible"
  elif ! read_step; then
    drift_line unread "$target" "$kind of $target could not be read"
  elif [[ -n $lacking ]]; then
    drift_line changed "$target" "$kind of $target can no longer be set"
  elif ((${#differing[@]})); then
    print_differences
  fi
}

print_differences() {
  local at key state=changed text='' name
  local -A found
  pairs_into found "${now[@]}"
  for ((at = 0; at < ${#differing[@]}; at += 2)); do
    key=${differing[at]}
    ! has_trait profile || ! has_trait volatile || ! driver_may_have_set "$key" "${found[$key]-}" || state=lost
    ((at < 2 * MOST_KEYS_SHOWN)) || continue
    case $kind/$key in
      irq/*) name="queue $key " ;;
      cpu-file/*) name="CPU $key " ;;
      */value) name='' ;;
      *) name="$key " ;;
    esac
    if [[ $key == hkey ]]; then text+=', another key'; else text+=", $name${found[$key]:-none} instead of ${differing[at + 1]}"; fi
  done
  ((at <= 2 * MOST_KEYS_SHOWN)) || text+=", and $((at / 2 - MOST_KEYS_SHOWN)) more"
  drift_line "$state" "$target" "$kind of $target has ${text#, }"
}
