recommend 'Turn off idle states that wake too slowly' advised practice by-apply
read_from='/sys/devices/system/cpu/cpu*/cpuidle'
expected='no idle state that takes longer to leave than the receive ring takes to fill'
import advice/isolation

# The smallest frame on the wire: 64 bytes, with its preamble and the gap after it.
SMALLEST_FRAME_BITS=672

judge() {
  local limit lasts untimed state cpus name latency shown
  if [[ ${MACHINE[idle_driver]-} == none || ${MACHINE[virtual]-} == yes && ${#IDLE_CPUS[@]} == 0 ]]; then
    not_applicable 'the kernel chooses no idle states here'
    return
  fi
  need MACHINE.idle_driver || return
  working_cpus working
  cpus_without cpus "$working" "${IDLE_CPUS[@]}"
  if [[ -n $cpus || -z $working ]]; then
    unseen 'the snapshot does not show the idle states of each CPU; audit the sensor itself'
    return
  fi
  if ! find_limit; then
    unseen "the limit follows from a capture port's ring and link speed, which were not seen"
    [[ -n ${MACHINE[ports]-} ]] || caused_by suricata.running
    return
  fi
  cpus_common cpus "$working" "${MACHINE[idle_cut_off]-}"
  name_cpus shown "$cpus"
  [[ -z $cpus ]] || unseen "the snapshot shows only some idle states of $shown; audit the sensor itself"
  [[ -z $untimed ]] || unseen "the ring or the link speed of $untimed was not seen, and may set a lower limit"
  expected="no idle state that takes over $limit us to leave"
  for state in "${!IDLE_CPUS[@]}"; do
    is_too_slow "$state" || continue
    name_cpus shown "$cpus"
    if [[ ${MACHINE[idle_request]-} == unread ]]; then
      unseen "$name is on, and only root can see whether /dev/cpu_dma_latency rules it out; run the audit with sudo"
    else
      unmet "$shown may enter $name, which takes $latency us to leave, and $lasts"
    fi
  done
  if [[ $verdict == warn && ${MACHINE[idle_driver]} == intel_idle && -n ${CMDLINE['intel_idle.max_cstate']-} ]]; then
    unmet "intel_idle.max_cstate=${CMDLINE['intel_idle.max_cstate']} counts this CPU's states, and does not name one"
  fi
  [[ -n $verdict ]] || need_working_cpus
  met "every idle state in use is left within $limit us"
}

# Sets limit (us) and lasts, from the port whose ring fills soonest. One flow's burst goes to one queue.
# Sets untimed to a card's port that could not be weighed.
find_limit() {
  local port kind ring speed time
  limit='' untimed=''
  for port in ${MACHINE[ports]-}; do
    fact ring PORT "$port" ring
    fact speed PORT "$port" speed
    fact kind PORT "$port" kind
    if ((ring <= 0 || speed <= 0)); then
      [[ ${kind:-physical} != physical ]] || untimed=$port
      continue
    fi
    time=$((ring * SMALLEST_FRAME_BITS / speed))
    ((time < ${limit:-time + 1})) || continue
    limit=$time lasts="$port's ring of $ring can fill in $time us"
  done
  [[ -n $limit ]]
}

# is_too_slow STATE: sets its latency and name, and the working CPUs that may enter it.
is_too_slow() {
  local request=${MACHINE[idle_request]-}
  name=${1##* } latency=${1#* } latency=${latency% *}
  cpus_common cpus "$working" "${IDLE_CPUS[$1]}"
  # With even C1 off a CPU would spin, which costs its sibling and turbo more than the wake-up does.
  [[ -n $cpus && $name != @(POLL|C1|C1_ACPI) ]] && ((latency > limit)) || return 1
  [[ $request != +([0-9]) ]] || ((latency <= request))
}

fix() {
  local limit lasts state cpus name latency each untimed
  working_cpus working
  find_limit || return 0
  for state in "${!IDLE_CPUS[@]}"; do
    is_too_slow "$state" || continue
    read -ra each <<<"$cpus"
    want_each cpu-file "cpuidle/state${state%% *}/disable" 1 "${each[@]}"
  done
}
