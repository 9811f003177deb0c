recommend 'Turn PCIe power saving off for the capture cards' advised practice by-apply by-hand
read_from='lspci -vv (LnkCtl); /sys/bus/pci/devices/*/link'
expected="ASPM off on each capture card's link"
import advice/firmware

judge() {
  on_metal || return
  local card
  if [[ -z ${MACHINE[cards]} && -n ${MACHINE[cards_guessed]-} && ${BIOS[aspm]-} == @(good|bad) ]]; then
    judge_by_bios 'every link'
    return
  fi
  need_cards || return
  for card in ${MACHINE[cards]}; do
    use_card "$card"
    case ${CARD[aspm]-} in
      off) met "ASPM is off for $card_label" ;;
      '')
        judge_by_bios "$card_label"
        # The kernel or a driver may have turned it on since.
        [[ ${BIOS[aspm]-} != good ]] ||
          unseen "the BIOS has ${BIOS[aspm_shown]}, but the link of $card_label was not seen; audit the sensor as root"
        ;;
      *) unmet "ASPM ${CARD[aspm]// / and } is on for $card_label" ;;
    esac
  done
}

judge_by_bios() {
  [[ ${BIOS[aspm]-} != @(good|bad) ]] || read_from=${BIOS[source]}
  case ${BIOS[aspm]-} in
    good) met "the BIOS turns ASPM off for $1 (${BIOS[aspm_shown]})" ;;
    bad) unmet "the BIOS allows ASPM on $1 (${BIOS[aspm_shown]})" ;;
    *) unseen "the ASPM state of $1 was not seen; audit the sensor as root with lspci installed, or use --bios FILE" ;;
  esac
}

fix() {
  local card file
  # Until a capture port is known, no card is ours to change.
  [[ -n ${MACHINE[cards_guessed]-} ]] || for card in ${MACHINE[cards]}; do
    use CARD "$card"
    for file in ${CARD[aspm_files]-}; do
      want file "/sys/bus/pci/devices/${CARD[address]}/link/$file" value 0
    done
  done
  if advise_bios aspm 'turn ASPM off for good'; then
    advise_preset
  else
    advise 'The BIOS has ASPM off already: look for a pcie_aspm option on the boot line, or a power daemon, that turns it on.'
  fi
  [[ ${CMDLINE[pcie_aspm]-} != off ]] ||
    advise 'pcie_aspm=off on the boot line does not do this: it leaves ASPM as the firmware set it.'
}
