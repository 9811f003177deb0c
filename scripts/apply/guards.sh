# What a run touches, and the values that its link resets and restarts could lose though no step names them.
# `apply` and `revert` journal those values, and put them back. It shares their variables.
import apply/step settings/irq

# A Suricata that turned LRO off as it started turns these off as it ends, and not LRO on
# (RestoreIfaceOffloadingLinux, in 7 and 8).
LOST_IN_RESTART='rxvlan txvlan ntuple rxhash'

# The step that was last unpacked will change something.
note_change() {
  local port member members
  changes=$((changes + 1))
  [[ ${SETTING_COST[$kind]} != reboot ]] || needs_reboot=yes
  port_of_step port || return 0
  members=("$NET/$port"/lower_*)
  for member in "$port" "${members[@]##*/lower_}"; do
    has "$member" "$touched_ports" || touched_ports+=" $member"
    [[ ${SETTING_COST[$kind]} != link-reset ]] || has "$member" "$reset_ports" || reset_ports+=" $member"
  done
}

# These two add to `baseline` what the port `target` has now.
read_exposed_to_reset() {
  local kind pairs=()
  for kind in "$SCRIPTS"/settings/*.sh; do
    kind=${kind##*/} kind=${kind%.sh}
    import "settings/$kind"
    ! has_trait lost-in-reset || read_exposed 'a reset'
  done
}

read_exposed_to_restart() {
  local kind=offload pairs=() name
  import settings/offload
  query_ethtool offloads -k "$target" 2>/dev/null && ! has lro "${ETHTOOL[offloads_fixed]-}" || return 0
  for name in $LOST_IN_RESTART; do
    ! has "$name" "${ETHTOOL[offloads_on]-}" || has "$name" "${ETHTOOL[offloads_fixed]-}" || pairs+=("$name" on)
  done
  keep_vlan_stripping_off
  ((${#pairs[@]} == 0)) || read_exposed 'the restart'
}

read_exposed() {
  local now was differing lacking unrestorable trouble
  if read_step; then add_to_baseline; else note "$kind of $target cannot be read, so $1 may lose it: $trouble"; fi
}

add_to_baseline() {
  local pairs=()
  [[ -z $unrestorable || -n ${undoing-} ]] || die "nothing was changed: a change to $target could not be undone, because $unrestorable"
  ((${#was[@]})) || return 0
  ! has_trait this-boot || kind_call lasting "$target" "${was[@]}"
  add_step baseline "$kind" "$target" "${was[@]}" "${pairs[@]}"
}

# For `apply`: those values become steps too, where they still fit.
guard_steps() {
  local kind target pairs line instance capture noted=${#baseline[@]} guards=() others=()
  for target in $reset_ports; do read_exposed_to_reset; done
  for instance in $restarted; do
    use_suricata "$instance"
    for capture in ${SURICATA[captures]-}; do fact target CAPTURE "$capture" interface && read_exposed_to_restart; done
  done
  for line in "${baseline[@]:noted}"; do unpack_step "$line" && add_guard; done
  # One write can lose another value of the same kind, as a key does the table, so guard and step become one.
  for line in "${steps[@]}"; do
    kind=${line%%$'\t'*}
    if has_trait lost-in-reset; then guards+=("$line"); else others+=("$line"); fi
  done
  merge_steps guards
  steps=("${guards[@]}" "${others[@]}")
  sort_steps steps
  merge_steps baseline
}

add_guard() {
  local planned
  pairs_among planned "${steps[@]}"
  ! is_resized "$target" || drop_pairs goes_with_old_queues
  # The journal has under `table` what a plan sets with `equal`.
  drop_keys "${planned[@]/#equal/table}" && drop_keys "${planned[@]}"
  add_step guards "$kind" "$target" "${pairs[@]}"
}

is_resized() { [[ ${steps[*]} == *channels$'\t'"$1"$'\t'* ]]; }

# An interrupt that someone has pinned keeps its CPU, if its queue is among those that stay.
goes_with_old_queues() {
  local queues
  is_about_queues "$1" || return 1
  [[ $kind == irq ]] || return 0
  kind=channels pairs_among queues "${steps[@]}"
  (($1 >= queues[1])) || ! find_queue_irqs "$target" || driver_may_have_set "$@"
}
