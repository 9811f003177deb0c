# A plan: the profile, the CPU layout, and every step that takes this machine there.
# It judges the machine as it is against the layout as it will be; the fixes are the steps.
import collect/public audit/audit model/memory/sizing plan/assume plan/capacity plan/method plan/options plan/profile plan/tuned

# The commands that must bind a NIC for DPDK before the plan can work.
UNBOUND=()

# make_plan FILE: follows the options of `suritune plan`, and writes its JSON document.
make_plan() {
  local running_profile ids=() profile reason assumptions=() fitted_and_unfitted=() unsized_keys=() switched=''
  local -A unfitted=()
  require awk jq
  read_plan_options
  read_tuned
  select_planned_ids ids
  OPTION[planning]=yes
  obtain_snapshot_and_site set_aside_unfitted_ports
  # The facts must show the profile that runs, for the plan to tell whether it changes.
  OPTION[asked]=${OPTION[profile]-}
  unset 'OPTION[profile]'
  OPTION[interface]=${fitted_and_unfitted[*]}
  read_facts
  vet_plan_against_machine
  running_profile=${MACHINE[profile]-basic}
  assume_suricata
  assume_ports
  view_with_method

  choose_profile
  [[ -z ${MACHINE[assumed_suricata]-} ]] || list_assumed_captures
  note_site
  note_assumptions
  expect_the_plan
  [[ -z ${LAYOUT[replaced]-} ]] || add_layout_ids
  add_waived_ids
  {
    print_summary
    print_layout
    print_origin
    (print_budget && print_capacity)
    print_tuned_steps
    print_method_steps
    print_unfitted_steps
    judge_all "${ids[@]}"
  } >"$WORK/records"
  render plan/document --raw-input --slurp --arg only "${OPTION[only]-}" --rawfile figures "$SCRIPTS/data/capacity.tsv" \
    <"$WORK/records" >"$1" ||
    die "cannot write the plan to $WORK"
  refuse_waived_layout "$1"
}

# select_planned_ids ARRAY: those of --only, in which `tune` stands for the steps of --tuned.
select_planned_ids() {
  local _word _words _names=()
  option_words _words only
  for _word in "${_words[@]}"; do [[ $_word == tune ]] || _names+=("$_word"); done
  ((${#_words[@]} && ${#_names[@]} == 0)) || select_ids "$1" "${_names[@]}"
}

# Where a waiver keeps a part of a new layout, the document is one line that says so. The steps outside the
# layout are sized for it too, so none of them is offered.
refuse_waived_layout() {
  local conflict
  read -r conflict <"$1"
  [[ $conflict == '{' ]] || die "$conflict" \
    "half a profile is worse than none: end the waiver, or pick steps outside the layout with --only$(offer_running_profile)"
}

offer_running_profile() {
  [[ $running_profile == "$profile" ]] || printf %s ", or stay with '--profile $running_profile'"
}

# Half a profile is worse than none, so one part of a new layout brings the others.
add_layout_ids() {
  local part parts
  ids_with parts layout
  for part in "${parts[@]}"; do
    ! has "$part" "${ids[*]}" || { select_ids ids "${parts[@]}" "${ids[@]}" && return; }
  done
}

# Even where --only leaves it out, a waived recommendation says which settings the others must leave alone.
add_waived_ids() {
  local waived=("${WAIVERS[@]#*$'\037'}")
  ((${#waived[@]} == 0)) || select_ids ids "${ids[@]}" "${waived[@]%%$'\037'*}"
}

# What follows from the layout (governors, idle states, rings) is judged for the layout to come.
expect_the_plan() {
  local name
  choose MACHINE - profile "$profile" profile_reason "$reason" worker_cpus "${LAYOUT[workers]}" capture_irq_cpus "${LAYOUT[irqs]}"
  for name in ${MACHINE[captures]}; do choose CAPTURE "$name" profile "$profile"; done
  for name in ${MACHINE[ports]}; do choose PORT "$name" profile "$profile"; done
}

# What `apply --plan` needs to make this plan again, and to tell that the machine has changed since.
print_origin() {
  local key name digest
  for key in interface capture only reserve rate flows memory suricata-version cannot-set driver mtu inline tap tuned accept-lost-alerts; do
    [[ -z ${OPTION[$key]-} ]] || print_record option "$key" "${OPTION[$key]}"
  done
  print_record state host "${MACHINE[host]-}"
  cpus_ranges digest "${MACHINE[topology_cpus]}"
  print_record state CPUs "$digest"
  for name in ${MACHINE[ports]}; do
    use PORT "$name"
    for key in "${!PORT[@]}"; do
      [[ $key != @(driver|node|master|up|promisc|mtu|queues|ring|pause*|coalesce*|offload*|rss*) ]] ||
        print_record state "$name ${key//_/ }" "${PORT[$key]}"
    done
  done
  for name in ${MACHINE[suricatas]}; do
    use_suricata "$name"
    # Only what a snapshot holds counts, so that a plan made from one fits its sensor.
    digest=$(for key in ${SURICATA[config_keys]-}; do printf '%s = %s\n' "$key" "${CONFIG[$key]-}"; done |
      public_awk config | cksum)
    print_record state "$name configuration" "$digest"
  done
}

print_layout() {
  local key name
  for key in housekeeping isolated tickless reserved replaced fault; do
    print_record layout "$key" "${LAYOUT[$key]-}"
  done
  for name in "${unsized_keys[@]}"; do print_record unsized-key "$name"; done
  for name in ${MACHINE[ports]}; do
    use_port "$name"
    print_record interface "$name" "${PORT[node]-${LAYOUT_CAPTURE[node]-}}" "${LAYOUT_PORT[queues]}" \
      "${LAYOUT_PORT[irq_cpus]}" "${LAYOUT_CAPTURE[workers]}" "${LAYOUT_CAPTURE[threads]}" \
      "${LAYOUT_CAPTURE[cluster_type]}" "${CAPTURE[interface]}" "${LAYOUT_CAPTURE[rate]}" "${SURICATA[major]-}" \
      "${PORT[ring]-}" "${PORT[coalesce_usecs]-}" "${PORT[coalesce_adaptive]-}" "${CAPTURE[method]-$USUAL_METHOD}"
  done
}

print_budget() {
  local ram
  machine_memory ram || return 0
  size_sensor
  print_record budget "${POOL_USED[machine]}" "$ram" "$GROW_PERCENT" "$FIT_PERCENT"
}
