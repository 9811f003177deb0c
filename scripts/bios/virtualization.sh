recommend 'Consider turning VT-x, VT-d and SR-IOV off' advised practice by-hand
read_from='/proc/cpuinfo; /sys/firmware/acpi/tables; the BIOS settings'
expected='VT-x, VT-d and SR-IOV off, if nothing uses them'
import advice/firmware

# Higher APIC ids need the interrupt remapping that comes with VT-d.
MOST_CPUS_WITHOUT_REMAPPING=255

judge() {
  on_metal || return
  local flags=${MACHINE[cpu_flags]-} shown=() text
  enabled=()
  if ((${MACHINE[platform_guests]-0} + ${MACHINE[platform_passed_through]-0} + ${MACHINE[platform_sriov_devices]-0})); then
    not_applicable 'virtual machines, VFIO or virtual functions are in use'
    return
  fi
  note_feature vtx 'VT-x or AMD-V' has_cpu_support
  ((${#CPU_SOCKET[@]} > MOST_CPUS_WITHOUT_REMAPPING)) || note_feature vtd 'the IOMMU' has_iommu
  note_feature sriov SR-IOV false
  if ((${#enabled[@]})); then
    listed text "${shown[@]}"
    if [[ -n ${MACHINE[platform]-} ]]; then
      declined "these features are on, but nothing seems to use them: $text"
    else
      unseen "these features are on: $text; the snapshot does not show whether virtual machines, VFIO or virtual functions are in use"
    fi
  elif [[ ${BIOS[vtx]-} == good && ${BIOS[sriov]-} == good && (${BIOS[vtd]-} == good || -n ${MACHINE[platform]-}) ]]; then
    met "the BIOS has ${BIOS[vtx_shown]}, ${BIOS[sriov_shown]}${BIOS[vtd_shown]:+, ${BIOS[vtd_shown]}}"
  elif [[ -n $flags && -n ${MACHINE[cpu_vendor]-} && -n ${MACHINE[platform]-} ]]; then
    met 'Linux sees no unneeded virtualization feature, and no virtual function exists'
  else
    unseen_in_bios 'the virtualization settings in this snapshot'
  fi
}

has_cpu_support() { has vmx "$flags" || has svm "$flags"; }
has_iommu() { ((${MACHINE[platform_iommu_tables]-0})); }

# note_feature SETTING NAME TEST: the BIOS's word wins, as older kernels list a feature that it has locked.
note_feature() {
  if [[ ${BIOS[$1]-} == bad ]]; then
    enabled+=("$1:$2") shown+=("$2 (${BIOS[$1_shown]})")
  elif [[ ${BIOS[$1]-} != good ]] && "$3"; then
    enabled+=("$1:$2") shown+=("$2")
  fi
}

fix() {
  local each
  for each in "${enabled[@]}"; do advise_bios "${each%%:*}" "turn ${each#*:} off"; done
  advise 'Without the IOMMU there is no DMA protection and no VFIO. Keep this change only if you measure less packet loss.'
}
