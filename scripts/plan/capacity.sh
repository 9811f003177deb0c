# What a stated peak needs of CPUs and RAM, and what the plan has. plan/capacity.jq does the arithmetic on these records.
import core/records model/memory/sizing

# One set of rules, where none is loaded and tune has measured none: a full ET Open with room to grow (judged).
ASSUMED_RULE_BYTES=$((1 << 30))

print_capacity() {
  local capture cpu count ram
  [[ -n ${OPTION[rate]-} ]] || return 0
  for capture in ${MACHINE[captures]}; do
    use_capture "$capture"
    local -A cores=()
    for cpu in ${LAYOUT_CAPTURE[workers]:-${LAYOUT[housekeeping]}}; do cores[${CPU_SIBLINGS[$cpu]-$cpu}]=yes; done
    count=${#cores[@]}
    # Workers that are not pinned share the machine with those of the other interfaces.
    [[ -n ${LAYOUT_CAPTURE[workers]} ]] || count=$((count / $(wc -w <<<"${MACHINE[captures]}")))
    print_record capacity "${LAYOUT_CAPTURE[rate]}" "${LAYOUT_CAPTURE[threads]}" \
      $((count > LAYOUT_CAPTURE[threads] ? LAYOUT_CAPTURE[threads] : count))
  done
  machine_memory ram || ram=''
  print_record capacity-machine "${MACHINE[topology_smt]-1}" "${MACHINE[cpu_model]-}" "$ram" "$FIT_PERCENT"
  print_needed_memory
}

# Each ring and memcap at the size that the load calls for, whatever it is now and whatever the RAM allows.
print_needed_memory() {
  local name bytes rules=0 instance
  size_sensor
  bytes=${POOL_USED[machine]}
  for name in "${CLAIMS[@]}"; do
    [[ ${CLAIM_DRAWS[$name]} =~ machine=([0-9]+) ]] && bytes=$((bytes + (${CLAIM_AIM[$name]} - ${CLAIM[$name]}) * BASH_REMATCH[1]))
  done
  for instance in ${MACHINE[suricatas]}; do
    count_memory "$instance"
    rules=$((rules + ${MEMORY[rules]-$ASSUMED_RULE_BYTES}))
  done
  print_record capacity-memory "$bytes" "$rules"
}
