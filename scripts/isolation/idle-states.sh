recommend 'Disable C-states (idle states) that wake too slowly' advised practice by-apply
read_from='/sys/devices/system/cpu/cpu*/cpuidle'
expected='the CPUs wake from every enabled idle state before the RX ring can fill'
import advice/isolation

# The smallest frame on the wire: 64 bytes, with its preamble and the gap after it.
SMALLEST_FRAME_BITS=672

judge() {
  local limit lasts untimed state cpus name latency shown
  if [[ ${MACHINE[idle_driver]-} == none || ${MACHINE[virtual]-} == yes && ${#IDLE_CPUS[@]} == 0 ]]; then
    not_applicable 'the kernel does not control idle states on this machine'
    return
  fi
  need MACHINE.idle_driver || return
  working_cpus working
  cpus_without cpus "$working" "${IDLE_CPUS[@]}"
  if [[ -n $cpus || -z $working ]]; then
    unseen 'the snapshot does not show the idle states of each CPU; run the audit on the sensor'
    return
  fi
  if ! find_limit; then
    unseen "the allowed wake-up time depends on a capture interface's RX ring size and link speed, which could not be read"
    [[ -n ${MACHINE[ports]-} ]] || caused_by suricata.running
    return
  fi
  cpus_common cpus "$working" "${MACHINE[idle_cut_off]-}"
  name_cpus shown "$cpus"
  [[ -z $cpus ]] || unseen "the snapshot shows only some idle states of $shown; run the audit on the sensor"
  [[ -z $untimed ]] || unseen "the RX ring size or link speed of $untimed could not be read, so the allowed wake-up time may be shorter"
  expected="the CPUs wake from every enabled idle state within $limit us"
  for state in "${!IDLE_CPUS[@]}"; do
    is_too_slow "$state" || continue
    name_cpus shown "$cpus"
    if [[ ${MACHINE[idle_request]-} == unread ]]; then
      unseen "$name is enabled, and only root can see whether /dev/cpu_dma_latency blocks that state; run the audit with sudo"
    else
      unmet "$shown may enter $name and need $latency us to wake, but $lasts"
    fi
  done
  if [[ $verdict == warn && ${MACHINE[idle_driver]} == intel_idle && -n ${CMDLINE['intel_idle.max_cstate']-} ]]; then
    unmet "intel_idle.max_cstate=${CMDLINE['intel_idle.max_cstate']} is the number of idle states to keep, not the name of a C-state"
  fi
  [[ -n $verdict ]] || need_working_cpus
  met "the CPUs wake from every enabled idle state within $limit us"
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
    limit=$time lasts="$port's RX ring of $ring descriptors can fill in $time us"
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
