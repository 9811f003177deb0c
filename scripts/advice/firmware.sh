# Words that the hardware and BIOS recommendations share.
import facts/store

# Fails in a virtual machine, with the verdict n/a.
on_metal() {
  [[ ${MACHINE[virtual]-} == yes ]] || return 0
  not_applicable 'this is a virtual machine, so the hypervisor controls this'
  return 1
}

# Fails on a machine of one socket, with the verdict n/a, and where the sockets are unknown.
on_several_sockets() {
  need MACHINE.topology || return
  [[ ${MACHINE[topology_sockets]} != *' '* ]] || return 0
  not_applicable 'the machine has one socket'
  return 1
}

# Fails, with the verdict `unknown`, where a capture port's card is missing from the list.
all_cards_seen() {
  local port kind address status=0
  for port in ${MACHINE[ports]-}; do
    fact kind PORT "$port" kind && [[ $kind != physical ]] && continue
    fact address PORT "$port" pci && has "${address%.*}" "${MACHINE[cards]}" && continue
    unseen "the PCI address of $port could not be read"
    status=1
  done
  return $status
}

# Fails, with a verdict, where there is no PCI card to judge.
need_cards() {
  all_cards_seen || [[ -n ${MACHINE[cards]} ]] || return
  [[ -z ${MACHINE[cards]} ]] || return 0
  if [[ -n ${MACHINE[ports]-} ]]; then not_applicable 'no capture interface is on a PCI NIC'; else unseen_ports ''; fi
  return 1
}

# unseen_ports WHAT-WAS-SEEN
unseen_ports() {
  unseen "${1:+$1; }no capture interface is known (start Suricata, or name the interface with --interface)"
  caused_by suricata.running
}

# use_card NAME: binds CARD, and sets $card_label to its ports and address.
use_card() {
  use CARD "$1"
  card_label="${CARD[ports]// /, } ($1)"
}

# unseen_in_bios WHAT: for what only the BIOS's own settings show.
unseen_in_bios() {
  if [[ -n ${BIOS[source]-} ]]; then
    unseen "${BIOS[source]} does not show $1; look in the BIOS setup screens"
  else
    unseen "Linux cannot see $1; export the BIOS settings, and pass them with --bios FILE"
  fi
}

# advise_bios SETTING GOAL: the change in this vendor's words, or in those of all four.
# Fails, with no advice, where the setting is seen to be right already.
advise_bios() {
  local fix=${BIOS[$1_fix]-}
  [[ ${BIOS[$1]-} != good ]] || return 1
  advise "In the BIOS, $2${fix:+: $fix}."
}

# A vendor's preset locks the power and tuning settings under it.
advise_preset() {
  [[ -z ${BIOS[vendor]-} || -z ${BIOS[preset_fix]-} || ${BIOS[preset]-} == good ]] ||
    advise "If that setting is greyed out, first ${BIOS[preset_fix]}."
}

# Either option hides the nodes, whatever the BIOS says.
numa_off_at_boot() { [[ ${CMDLINE[numa]-} == off || ${CMDLINE[acpi]-} == off ]]; }

# on_intel FEATURE: fails, with the verdict n/a, where the CPU is known to be another maker's.
on_intel() {
  [[ ${BIOS[cpu]-} != intel && -n ${BIOS[cpu]-}${MACHINE[cpu_flags]-} ]] || return 0
  not_applicable "this check is about Intel's $1, and this is not an Intel CPU"
  return 1
}
