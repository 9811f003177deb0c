recommend 'Use the performance CPU governor and turbo' advised practice by-apply
read_from='/sys/devices/system/cpu/cpu*/cpufreq'
expected='the performance governor and turbo on every CPU that handles packets'
import advice/firmware advice/isolation

judge() {
  local working governor cpus shown
  if [[ ${MACHINE[frequency_driver]-none} == none && ${MACHINE[virtual]-} == yes ]]; then
    not_applicable "this is a virtual machine, so its host sets the CPU frequency"
    return
  fi
  need MACHINE.frequency_driver || return
  if [[ ${MACHINE[frequency_driver]} == none ]]; then
    not_applicable 'the kernel has no cpufreq driver loaded, so the firmware sets the CPU frequency'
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
    unmet 'the cpufreq driver is pcc-cpufreq, which is slow: each frequency change goes through the firmware, one CPU at a time'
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
    unmet "turbo is disabled in the BIOS (${BIOS[turbo_shown]})"
    [[ $found == *'the governor is'* ]] || caused_by bios.power-states
  elif [[ ${MACHINE[turbo]-} == off ]]; then
    unmet 'turbo is off'
  elif [[ -z ${MACHINE[turbo]-} && ${MACHINE[frequency_driver]} == @(intel|amd|acpi)[_-]* ]]; then
    unseen "the turbo setting could not be read; 'turbostat' shows whether the CPUs use turbo"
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
    advise "TuneD sets the governor each time it starts. In the tuned.conf of its active profile, set governor=performance under [cpu]."
  fi
  # intel_pstate refuses the write where the BIOS has turbo off.
  if [[ ${MACHINE[turbo]-} != on && ${BIOS[turbo]-} == bad ]]; then
    advise_bios turbo 'turn turbo on'
    advise_preset
  elif [[ ${MACHINE[turbo]-} == off ]]; then
    want file "${MACHINE[turbo_file]}" value "${MACHINE[turbo_value]}"
    [[ ${BIOS[turbo]-} == good ]] || advise 'If the kernel rejects this command, enable turbo in the BIOS.'
  fi
  [[ ${MACHINE[frequency_driver]-} != pcc-cpufreq ]] ||
    advise "In the BIOS, let the operating system control CPU power management, and turn off 'Collaborative Power Control'."
}
