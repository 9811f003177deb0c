# A printed fix that resets the link also sets again what the driver then forgets. A plan leaves that to `apply`,
# or to its script.
import advice/receive-side

# Whether this fix has a step, and is one to print.
prints_steps() { [[ -z ${OPTION[planning]-} ]] && ((${#steps[@]})); }

# Fixes are pasted one after another, so this sets the table that the others leave.
keep_table() {
  local before=${#steps[@]} used=${PORT[queues_used]-1} most=${PORT[queues]-1}
  prints_steps && [[ -n ${DRIVER[table_lost_in_reset]-} ]] || return 0
  ((most <= ${PORT[queues_hashable]-$most})) || most=${PORT[queues_hashable]}
  ((used < most)) || ! can_change_queues || return 0
  want_receive_side
  ((${#steps[@]} > before || used == most)) || want rss "$subject" equal "$used"
}

# keep_receive_side ring|mtu: for a change that rebuilds the queues.
keep_receive_side() {
  local before=${#steps[@]} values=()
  keep_table
  prints_steps || return 0
  if [[ -n ${DRIVER[key_lost_in_reset]-} ]]; then
    want_receive_side
    [[ -z ${PORT[rss_by_key]-} || ${steps[*]:before} == *hkey* ]] || ! will_spread_flows || values=(hkey "${PORT[rss_key]}")
    # The table goes with the key.
    ((${#steps[@]} > before || ${PORT[queues_used]-1} == ${PORT[queues]-1})) || values+=(equal "${PORT[queues_used]-1}")
    want rss "$subject" "${values[@]}"
  fi
  [[ ${DRIVER[irq_lost_in_reset]-} == *"$1"* ]] || return 0
  planned_interrupts values
  want irq "$subject" "${values[@]}"
}
