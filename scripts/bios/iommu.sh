recommend 'Consider IOMMU pass-through (iommu=pt)' advised practice on-request
read_from='/sys/bus/pci/devices/*/iommu_group/type; /sys/class/iommu'
expected='the IOMMU off, or in pass-through mode for the capture NICs'
import advice/firmware

judge() {
  on_metal || return
  local card translated=() passed=() hidden=() text
  if [[ ${MACHINE[platform_iommus]-} == 0 ]]; then
    met 'the kernel uses no IOMMU'
    return
  fi
  for card in ${MACHINE[cards]}; do
    use_card "$card"
    case ${CARD[iommu]-} in
      identity) passed+=("$card_label") ;;
      DMA*) translated+=("$card_label") ;;
      *) hidden+=("$card_label") ;;
    esac
  done
  if ((${#translated[@]})); then
    listed text "${translated[@]}"
    declined "the IOMMU translates the DMA addresses of $text"
  elif ((${#passed[@]})); then
    listed text "${passed[@]}"
    met "the IOMMU is in pass-through mode for $text"
    all_cards_seen
    ((${#hidden[@]})) || return 0
    listed text "${hidden[@]}"
    unseen "the IOMMU mode of $text could not be read"
  else
    judge_by_settings
  fi
}

# Kernels before 5.11 do not show a group's type.
judge_by_settings() {
  if [[ ${CMDLINE[iommu]-} == @(pt|off) || ${CMDLINE['iommu.passthrough']-} == 1 ]]; then
    read_from=/proc/cmdline
    met 'the kernel command line turns DMA translation off'
  elif [[ ${BIOS[vtd]-} == good ]]; then
    read_from=${BIOS[source]}
    met "the BIOS has ${BIOS[vtd_shown]}"
  else
    unseen "the IOMMU mode of the capture NICs could not be read ('dmesg | grep -i iommu' shows the default mode)"
  fi
}

fix() {
  # A plan that names this trade-off asks for the fix whatever the verdict.
  [[ $verdict != pass && ${MACHINE[virtual]-} != yes ]] || return 0
  if [[ -n ${MACHINE[cpu_vendor]-} ]]; then
    want cmdline kernel iommu pt
  else
    want cmdline kernel iommu.passthrough 1
  fi
  advise 'Pass-through mode lets every device write anywhere in memory. Keep this change only if you measure less packet loss.'
}
