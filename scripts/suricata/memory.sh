import model/memory/gaps advice/config advice/resize

recommend "Keep Suricata's peak memory use within the RAM" required per-suricata by-apply
needs=(SURICATA.config)
read_from="'suritune memory', which shows the calculation"
expected="Suricata can start with these sizes, and its peak use is within $FIT_PERCENT% of the RAM, the cgroup limit and each NUMA node"

judge() {
  local refusal asked allowed
  find_refusals "$subject"
  for refusal in "${REFUSALS[@]}"; do unmet "Suricata would not start again: $refusal"; done
  need MACHINE.memory_total && judge_sums
  if locks_too_much; then
    show_bytes asked "${MEMORY[locked]}"
    show_bytes allowed "${SURICATA[limit_locked]}"
    unmet "${MEMORY[lock_key]} needs $asked of locked memory, but the process may lock only $allowed"
  fi
  judge_gaps
}

judge_sums() {
  local total ram node rings parts='AF_PACKET rings, packet pools, full memcaps' whose other
  count_memory "$subject"
  local own=${MEMORY[peak]} own_rings=${MEMORY[rings_allocated]}
  show_bytes other "${MEMORY[other]}"
  ((MEMORY[other] == 0)) || parts+=", $other of other memory in use"
  if ((${MEMORY[rules]-0})); then parts+=' and the two rule sets of a reload'; else parts="${parts%,*} and${parts##*,}"; fi
  count_all_memory total
  use_suricata "$subject"
  whose=$parts
  ((total == own)) || whose+=' of all instances'
  show_bytes rings "$own_rings"
  machine_memory ram
  weigh "$whose" "$total" "$ram" "of RAM (this instance's rings alone take $rings)"
  # Most kernels do not charge ring pages to a cgroup, so the rings alone never fail this.
  [[ ${SURICATA[limit_memory]-} != +([0-9]) ]] ||
    weigh "this instance's $parts" "$own" "${SURICATA[limit_memory]}" 'that its cgroup allows' "$own_rings"
  for node in ${MACHINE[topology_nodes]-}; do
    node_memory ram "$node" && ! fits "${NODE_BYTES[$node]-0}" "$ram" &&
      weigh "the rings and pools of the workers on NUMA node $node" "${NODE_BYTES[$node]}" "$ram" 'on that node'
  done
}

# weigh WHAT BYTES RAM WHERE [BYTES-IN-DOUBT]
weigh() {
  local bytes ram
  show_bytes bytes "$2"
  show_bytes ram "$3"
  if (($2 - ${5-0} > $3)); then
    unmet "$1 need $bytes, more than the $ram $4"
  elif ! fits "$2" "$3"; then
    caution "$1 need $bytes, which leaves too little free of the $ram $4"
  else
    met "$1 need $bytes of the $ram $4"
  fi
}

# A sum with a part missing, in any instance, would look like a sum that fits.
judge_gaps() {
  local instance gap
  for instance in ${MACHINE[suricatas]}; do
    find_gaps "$instance"
    [[ $instance == "$subject" ]] || GAPS=("${GAPS[@]/#/$instance: }")
    for gap in "${GAPS[@]}"; do unseen "$gap"; done
  done
  count_memory "$subject"
  ((MEMORY[locked] == 0)) || [[ ${SURICATA[can_lock]-} == yes ]] || need SURICATA.can_lock SURICATA.limit_locked
}

locks_too_much() {
  count_memory "$subject"
  [[ ${SURICATA[can_lock]-} == no && ${SURICATA[limit_locked]-} == +([0-9]) ]] &&
    ((MEMORY[locked] > SURICATA[limit_locked]))
}

fix() {
  local captures capture
  size_sensor
  find_refusals "$subject"
  if [[ -n ${SIZING[together]-} ]]; then
    want_sizes "$subject" all
  elif ((${#REFUSALS[@]})); then
    want_startable_sizes "$subject"
  fi
  if locks_too_much; then
    captures_of captures "$subject"
    for capture in "${captures[@]}"; do
      use_capture "$capture"
      want "${CAPTURE[method]-$USUAL_METHOD}" "$capture" "${MEMORY[lock_key]}" no
    done
  elif ((${#REFUSALS[@]} && ${#steps[@]} == 0)); then
    advise_edit 'or in the included file that has the key' 'correct the settings that are named above'
  elif is_overdrawn || ((${#steps[@]} == 0)) && [[ ${verdict-} == @(warn|fail) ]]; then
    advise "Smaller rings and memcaps for this instance are not enough. Add RAM, load fewer rules, run fewer workers, or reduce the memory of another instance."
    count_memory "$subject"
    ! has_outgrown_its_settings || advise "$OUTGROWN_ADVICE"
  fi
}
