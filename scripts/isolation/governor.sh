recommend 'Run the capture CPUs at full speed' advised practice by-apply
read_from='/sys/devices/system/cpu/cpu*/cpufreq'
expected='the performance governor and turbo on every CPU that handles packets'
import advice/firmware advice/isolation

judge() {
  local working governor cpus shown
  if [[ ${MACHINE[frequency_driver]-none} == none && ${MACHINE[virtual]-} == yes ]]; then
    not_applicable "a virtual machine's host sets the frequency"
    return
  fi
  need MACHINE.frequency_driver || return
  if [[ ${MACHINE[frequency_driver]} == none ]]; then
    not_applicable 'the kernel has no frequency driver here, so the firmware sets the frequency'
    return
  fi
  working_cpus working
  for governor in "${!GOVERNOR_CPUS[@]}"; do
    cpus_common cpus "$working" "${GOVERNOR_CPUS[$governor]}"
    name_cpus shown "$cpus"
    [[ -z $cpus || $governor == performance ]] || unmet "the governor is $governor on $shown"
  done
  judge_turbo
  if [[ ${MACHINE[frequency_driver]} == pcc-cpufreq ]]; then
    unmet 'the driver is pcc-cpufreq, which asks the firmware for each change, one CPU at a time'
    caused_by bios.power-states
  fi
  cpus_without cpus "$working" "${GOVERNOR_CPUS[@]}"
  name_cpus shown "$cpus"
  [[ -z $cpus ]] || unseen "the snapshot shows no governor for $shown"
  [[ -n $verdict ]] || need_working_cpus
  met "the governor is performance, with ${MACHINE[frequency_driver]}${MACHINE[turbo]:+ and turbo ${MACHINE[turbo]}}"
}

judge_turbo() {
  if [[ ${MACHINE[turbo]-} != on && ${BIOS[turbo]-} == bad ]]; then
    unmet "turbo is off, and the BIOS forbids it (${BIOS[turbo_shown]})"
    [[ $found == *'the governor is'* ]] || caused_by bios.power-states
  elif [[ ${MACHINE[turbo]-} == off ]]; then
    unmet 'turbo is off'
  elif [[ -z ${MACHINE[turbo]-} && ${MACHINE[frequency_driver]} == @(intel|amd|acpi)[_-]* ]]; then
    unseen "no switch for turbo was seen; 'turbostat' shows whether the CPUs use it"
  fi
}

fix() {
  local working slow
  working_cpus working
  cpus_without slow "$working" "${GOVERNOR_CPUS[performance]-}"
  # A governor that was not seen is set only by a plan that has to assume them all.
  ((${#GOVERNOR_CPUS[@]} == 0)) || cpus_common slow "$slow" "${GOVERNOR_CPUS[*]}"
  read -ra slow <<<"$slow"
  want_each cpu-file cpufreq/scaling_governor performance "${slow[@]}"
  if ((${#slow[@]})) && has tuned "${MACHINE[daemons]-}"; then
    advise "TuneD sets the governor when it starts: give its profile governor=performance under [cpu]."
  fi
  # intel_pstate refuses the write where the BIOS has turbo off.
  if [[ ${MACHINE[turbo]-} != on && ${BIOS[turbo]-} == bad ]]; then
    advise_bios turbo 'turn turbo on'
    advise_preset
  elif [[ ${MACHINE[turbo]-} == off ]]; then
    want file "${MACHINE[turbo_file]}" value "${MACHINE[turbo_value]}"
    [[ ${BIOS[turbo]-} == good ]] || advise 'If the kernel refuses to turn turbo on, enable it in the BIOS.'
  fi
  [[ ${MACHINE[frequency_driver]-} != pcc-cpufreq ]] ||
    advise "In the BIOS, give the operating system control of power, and turn off 'Collaborative Power Control'."
}
