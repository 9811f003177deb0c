# What the recommendations on CPUs and their isolation share.
import core/methods facts/yaml-keys facts/store

# name_cpus VARIABLE LIST: "CPU 7", "CPUs 7-11,19".
name_cpus() {
  local _ranges
  cpus_ranges _ranges "$2"
  if [[ $_ranges == *[,-]* ]]; then printf -v "$1" 'CPUs %s' "$_ranges"; else printf -v "$1" 'CPU %s' "$_ranges"; fi
}

# capture_cpus VARIABLE: those of pinned workers and pinned capture interrupts.
capture_cpus() { cpus_union "$1" "${MACHINE[worker_cpus]-}" "${MACHINE[capture_irq_cpus]-}"; }

# Fails, with the verdict given, where the workers are not pinned, so no CPU is reserved for capture or none is left for anything else.
need_capture_cpus() {
  local _capture _rest
  capture_cpus _capture
  if [[ -z $_capture ]]; then
    nothing_is_pinned
    return 1
  fi
  all_workers_seen
  all_interrupts_seen
  need MACHINE.topology || return
  cpus_without _rest "${MACHINE[topology_cpus]}" "$_capture"
  [[ -z $_rest ]] || return 0
  not_applicable 'workers and capture interrupts use every CPU, so no CPU is free for other work'
  return 1
}

nothing_is_pinned() {
  if [[ -n ${MACHINE[other_capture]-} ]]; then
    not_applicable "Suricata captures with ${MACHINE[other_capture]}, whose settings suritune does not check"
  elif all_workers_seen; then
    not_applicable 'the workers are not pinned, so no CPU is reserved for capture'
  fi
}

# These two fail, with the verdict `unknown`, where some capture CPUs may be missing from the list.
all_workers_seen() {
  local _capture _cpus _seen='' _missing=''
  for _capture in ${MACHINE[captures]-}; do
    if fact _cpus CAPTURE "$_capture" worker_cpus; then _seen=yes; else _missing=$_capture; fi
  done
  if [[ -z $_seen ]]; then
    unseen "${MACHINE[gap_suricatas]-the snapshot shows no workers of a running Suricata; take a new snapshot with 'suritune snapshot'}"
    caused_by suricata.running
  elif [[ -n $_missing ]]; then
    unseen "the CPUs of the workers of $_missing could not be read"
  fi
  [[ -n $_seen && -z $_missing ]]
}

all_interrupts_seen() {
  local _port _value
  need_profile || return
  for _port in ${MACHINE[ports]-}; do
    fact _value PORT "$_port" profile
    [[ ${_value:-basic} != basic ]] || continue
    ! fact _value PORT "$_port" irq_cpus || continue
    # Some ports, such as a veth, have no interrupts.
    [[ -z ${MACHINE[interrupts]-} ]] || fact _value PORT "$_port" irq_numbers || continue
    unseen "the CPUs of the interrupts of $_port could not be read; run the audit on the sensor"
    return 1
  done
}

# A part of the list of threads can show a fault, but not that there is none.
need_tasks() {
  need MACHINE.tasks || return
  [[ -n ${MACHINE[tasks_whole]-} ]] || unseen "the snapshot's list of threads may be truncated; run the audit on the sensor"
}

# working_cpus VARIABLE: every CPU that may handle a packet, now or in the planned layout.
working_cpus() {
  local _thing _pinned _cpus="${LAYOUT[workers]-} ${LAYOUT[irqs]-} ${MACHINE[worker_cpus]-} ${MACHINE[capture_irq_cpus]-}"
  local _all=${MACHINE[topology_cpus]-${MACHINE[online_cpus]-}}
  for _thing in ${MACHINE[captures]-}; do
    fact _pinned CAPTURE "$_thing" profile
    [[ $_pinned != basic ]] || _cpus=$_all
  done
  [[ $_cpus == *[0-9]* ]] || _cpus=$_all
  cpus_union "$1" "$_cpus"
}

# Fails, with the verdict `unknown`, where working_cpus may leave some out.
need_working_cpus() { need MACHINE.topology && { [[ -z ${MACHINE[worker_cpus]-} ]] || { all_workers_seen && all_interrupts_seen; }; }; }

# spare_cpus VARIABLE: where the planned layout leaves room for other work, in the kernel's form.
spare_cpus() {
  local _spare
  cpus_without _spare "${LAYOUT[housekeeping]-}" "${LAYOUT[workers]-}" "${LAYOUT[irqs]-}"
  cpus_ranges "$1" "$_spare"
  [[ -n $_spare ]]
}

# These two succeed, having said what to do instead, where there is no layout to move a single part toward.
advised_profile() {
  [[ -n ${LAYOUT[suggested]-} && -z ${LAYOUT[replaced]-} ]] || return 1
  advise "Change to the ${LAYOUT[suggested]} profile, and apply all of its settings together. 'suritune plan' lists the steps."
}

advised_whole_layout() {
  if ! advised_profile; then
    [[ -n ${LAYOUT[problem]-} ]] || return 1
    advise "Do not pin the workers, because no better CPU layout is possible: ${LAYOUT[problem]}."
  fi
  caused_by suricata.affinity
}

# want_each KIND TARGET VALUE KEY...: one step that gives every key the same value.
want_each() {
  local _key _pairs=()
  for _key in "${@:4}"; do _pairs+=("$_key" "$3"); done
  want "$1" "$2" "${_pairs[@]}"
}

want_isolation() {
  local _cpus
  [[ -n ${LAYOUT[isolated]-} && ${LAYOUT[isolated]} != "${MACHINE[isolated_cpus]-}" ]] || return 1
  cpus_ranges _cpus "${LAYOUT[isolated]}"
  if [[ -n ${MACHINE[partition_cpus]-} && -z ${CMDLINE[isolcpus]-} ]]; then
    advise "Write $_cpus to cpuset.cpus of the cpuset partition that contains Suricata."
  else
    want cmdline kernel isolcpus "domain,managed_irq,$_cpus"
    cpus_union _cpus "${CMDLINE[nohz_full]-}"
    [[ -z ${CMDLINE[nohz_full]-} || $_cpus == "${LAYOUT[isolated]}" ]] || ! kernel_keeps_one_list || advise_without_nohz_full
  fi
}

advise_without_nohz_full() {
  advise 'Remove nohz_full from the kernel command line, and reboot. This kernel requires the same CPUs in nohz_full and isolcpus.'
}

# Whether the boot line gives isolcpus and nohz_full different CPUs.
boot_lists_differ() {
  local _tickless
  [[ -n ${MACHINE[boot_isolcpus]-} && -n ${CMDLINE[nohz_full]-} ]] &&
    cpus_union _tickless "${CMDLINE[nohz_full]}" && [[ $_tickless != "${MACHINE[boot_isolcpus]}" ]]
}

# Before Linux 5.18 the two options share one list, and housekeeping_setup() ignores the second where they differ.
# Vendors backport, so a kernel that is seen to obey both is believed, whatever its number.
kernel_keeps_one_list() {
  [[ ${MACHINE[kernel]-} =~ ^([0-9]{1,3})\.([0-9]{1,3}) ]] || return 1
  ((10#${BASH_REMATCH[1]} * 1000 + 10#${BASH_REMATCH[2]} < 5018)) || return 1
  [[ -z ${MACHINE[tickless_cpus]-} || ${MACHINE[isolated_cpus]-} != "${MACHINE[boot_isolcpus]-}" ||
    -n ${MACHINE[isolated_unconfirmed]-}${MACHINE[tickless_unconfirmed]-} ]] || ! boot_lists_differ
}

# Fails unless the running kernel has ignored one of the two.
boot_lists_clash() { [[ ${MACHINE[tickless_possible]-} != no ]] && boot_lists_differ && kernel_keeps_one_list; }

# want_affinity INSTANCE
want_affinity() {
  local _plan
  _plan=${LAYOUT["affinity/$1"]-}
  [[ -n $_plan ]] || return 1
  read -ra _plan <<<"$_plan"
  want cpu-affinity "$1" "${_plan[@]}"
}

# The planned number of workers for the capture in use, which is $subject.
want_threads() {
  local _values=()
  [[ -n ${LAYOUT_CAPTURE[batch]-} ]] || return 1
  [[ ${LAYOUT_CAPTURE[batch]} != "${LAYOUT_CAPTURE[threads]}" || ${CAPTURE[batches]-1} == 1 ]] || _values=(entries 1)
  [[ ${LAYOUT_CAPTURE[batch]} == "${CAPTURE[threads_asked]-}" ]] || _values+=(threads "${LAYOUT_CAPTURE[batch]}")
  ((${#_values[@]})) && want "${CAPTURE[method]-$USUAL_METHOD}" "$subject" "${_values[@]}"
}

# For a port whose fix changes its number of queues, where each worker reads one.
want_threads_of_port() {
  [[ ${LAYOUT_CAPTURE[threads]-} == "${CAPTURE[threads]-}" ]] || subject=${PORT[capture]} want_threads
  return 0
}

# Sets set_cpus, set_mode and set_threads from the worker-cpu-set of the instance in use, in either of its forms.
# A set of the port's own (Suricata 8) counts only in the map form.
read_worker_set() {
  local _key _set='' _own='' _cpus=''
  for _key in "${!CONFIG[@]}"; do
    [[ $_key == threading.cpu-affinity.* ]] || continue
    if [[ $_key == threading.cpu-affinity.worker-cpu-set.interface-specific-cpu-set.*.interface ]]; then
      [[ ${CONFIG[$_key]} != "${CAPTURE[interface]-}" ]] || _own=${_key%.interface}
    elif [[ $_key == *.@(worker|detect)-cpu-set.* ]]; then
      _set=${_key%%-cpu-set.*}-cpu-set
    fi
  done
  _set=${_own:-$_set}
  for ((_key = 0; ; _key++)); do
    [[ -n ${CONFIG["$_set.cpu.$_key"]-} ]] || break
    _cpus+=" ${CONFIG["$_set.cpu.$_key"]/#all/${MACHINE[topology_cpus]-0}}"
  done
  cpus_union set_cpus "$_cpus"
  set_mode=${CONFIG["$_set.mode"]-exclusive} set_threads=${CONFIG["$_set.threads"]-}
}
