recommend 'Let the kernel control P-states, C-states and turbo' advised practice by-hand
read_from='/sys/devices/system/cpu/{cpu*/cpufreq/scaling_driver,cpuidle/current_driver}'
expected='CPU frequency and idle states controlled by the kernel, and turbo enabled'
import advice/firmware

judge() {
  on_metal || return
  withheld=()
  [[ -z ${BIOS[source]-} ]] || read_from+="; ${BIOS[source]}"
  # Other values of intel_pstate, such as passive, leave a driver.
  local no_frequency=${CMDLINE['cpufreq.off']-}
  [[ ${CMDLINE[intel_pstate]-} != disable ]] || no_frequency=yes
  judge_states pstates P-states "${MACHINE[frequency_driver]-}" "$no_frequency"
  judge_states cstates C-states "${MACHINE[idle_driver]-}" \
    "${CMDLINE[idle]-}${CMDLINE['cpuidle.off']-}${CMDLINE['intel_idle.max_cstate']-}${CMDLINE['processor.max_cstate']-}"
  if [[ ${BIOS[turbo]-} == bad ]]; then
    unmet "the BIOS disables turbo (${BIOS[turbo_shown]})"
    withheld+=(turbo:turbo)
  elif [[ ${BIOS[turbo]-} != good && ${MACHINE[turbo]-} != on ]] && ! may_use_turbo; then
    unseen_in_bios 'whether turbo is enabled'
  fi
}

# An x86 CPU lists ida or cpb only where the BIOS allows turbo. It may also lack them for other reasons.
may_use_turbo() {
  local flags=${MACHINE[cpu_flags]-}
  has ida "$flags" || has cpb "$flags" || [[ -n $flags && -z ${MACHINE[cpu_vendor]-} ]]
}

# judge_states SETTING NAME DRIVER BOOT-OPTIONS: a boot option that unloads the driver is the operator's choice.
judge_states() {
  if [[ ${BIOS[$1]-} == bad ]]; then
    unmet "the BIOS does not let the kernel control $2 (${BIOS[$1_shown]})"
    withheld+=("$1:$2")
  elif [[ $3 == none && -n $4 ]]; then
    met "the kernel command line disables the driver for $2"
  elif [[ ${BIOS[$1]-} != good && ($3 == pcc-cpufreq || $3 == none && -n ${MACHINE[cpu_vendor]-}) ]]; then
    unmet "the kernel has no control of $2 (its driver is $3)"
    withheld+=("$1:$2")
  elif [[ $3 == @(none|pcc-cpufreq) && ${BIOS[$1]-} == good ]]; then
    unseen "the BIOS has ${BIOS[$1_shown]}, but the kernel's driver for $2 is $3 (see dmesg)"
  elif [[ -n $3 && $3 != none ]]; then
    met "$3 controls $2"
  elif [[ ${BIOS[$1]-} == good ]]; then
    met "the BIOS has ${BIOS[$1_shown]}"
  else
    unseen "the driver for $2 could not be read (run the check on the sensor itself, or use --bios FILE)"
  fi
}

fix() {
  local each
  for each in "${withheld[@]}"; do advise_bios "${each%%:*}" "let the operating system control ${each#*:}"; done
  advise_preset
}
