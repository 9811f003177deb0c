recommend 'Turn PCIe power saving (ASPM) off for the NICs' advised practice by-apply by-hand
read_from='lspci -vv (LnkCtl); /sys/bus/pci/devices/*/link'
expected="ASPM off on the PCIe link of each capture NIC"
import advice/firmware

judge() {
  on_metal || return
  local card
  if [[ -z ${MACHINE[cards]} && -n ${MACHINE[cards_guessed]-} && ${BIOS[aspm]-} == @(good|bad) ]]; then
    judge_by_bios 'every PCIe link'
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
          unseen "the BIOS has ${BIOS[aspm_shown]}, but the PCIe link of $card_label could not be read (run the check on the sensor, as root)"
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
    *) unseen "the ASPM state of $1 could not be read (install lspci and run the check as root, or use --bios FILE)" ;;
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
  if advise_bios aspm 'turn ASPM off permanently'; then
    advise_preset
  else
    advise 'ASPM is already off in the BIOS, so something else turns it on. Look for a pcie_aspm option on the kernel command line, or for a power management daemon.'
  fi
  [[ ${CMDLINE[pcie_aspm]-} != off ]] ||
    advise 'pcie_aspm=off on the kernel command line does not turn ASPM off. That option leaves ASPM as the firmware set it.'
}
