recommend 'Turn power saving off for the link between CPU sockets' advised practice by-hand
read_from='the BIOS settings'
expected='no power management of the UPI, QPI or Infinity Fabric link'
import advice/firmware

judge() {
  on_metal || return
  [[ -z ${MACHINE[topology]-} ]] || on_several_sockets || return
  read_from=${BIOS[source]-$read_from}
  case ${BIOS[linkpower]-} in
    good) met "the BIOS has ${BIOS[linkpower_shown]}" ;;
    bad) unmet "the link between the sockets may sleep: the BIOS has ${BIOS[linkpower_shown]}" ;;
    auto) unseen "the BIOS decides automatically (${BIOS[linkpower_shown]}), so the link may sleep unless you disable this setting" ;;
    *) unseen_in_bios 'the power management of the link between the sockets' ;;
  esac
}

fix() {
  advise_bios linkpower 'turn power management off for the link between the sockets'
  advise_preset
}
