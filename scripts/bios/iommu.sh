recommend 'Weigh the cost of DMA translation' advised practice on-request
read_from='/sys/bus/pci/devices/*/iommu_group/type; /sys/class/iommu'
expected='the IOMMU off, or in pass-through for the capture cards'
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
    declined "the IOMMU translates the DMA of $text"
  elif ((${#passed[@]})); then
    listed text "${passed[@]}"
    met "the IOMMU passes $text through"
    all_cards_seen
    ((${#hidden[@]})) || return 0
    listed text "${hidden[@]}"
    unseen "the IOMMU mode of $text was not seen"
  else
    judge_by_settings
  fi
}

# Kernels before 5.11 do not show a group's type.
judge_by_settings() {
  if [[ ${CMDLINE[iommu]-} == @(pt|off) || ${CMDLINE['iommu.passthrough']-} == 1 ]]; then
    read_from=/proc/cmdline
    met 'the boot line turns DMA translation off'
  elif [[ ${BIOS[vtd]-} == good ]]; then
    read_from=${BIOS[source]}
    met "the BIOS has ${BIOS[vtd_shown]}"
  else
    unseen "no capture card's IOMMU mode was seen; 'dmesg | grep -i iommu' shows the default"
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
  advise 'This lets every device write anywhere in memory. Keep it only if it measurably cuts the loss.'
}
