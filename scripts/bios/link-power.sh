recommend 'Keep the link between the sockets awake' advised practice by-hand
read_from='the BIOS settings'
expected='no power management of the UPI, QPI or Infinity Fabric link'
import advice/firmware

judge() {
  on_metal || return
  [[ -z ${MACHINE[topology]-} ]] || on_several_sockets || return
  read_from=${BIOS[source]-$read_from}
  case ${BIOS[linkpower]-} in
    good) met "the BIOS has ${BIOS[linkpower_shown]}" ;;
    bad) unmet "the link may sleep: the BIOS has ${BIOS[linkpower_shown]}" ;;
    auto) unseen "the BIOS decides for itself (${BIOS[linkpower_shown]}); disable it there to be sure" ;;
    *) unseen_in_bios 'the power management of the link between the sockets' ;;
  esac
}

fix() {
  advise_bios linkpower "turn the link's power management off"
  advise_preset
}
