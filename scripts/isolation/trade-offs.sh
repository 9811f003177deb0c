recommend 'Keep CPU mitigations, SELinux and error reporting enabled' advised on-request
needs=(MACHINE.cmdline)
read_from=/proc/cmdline
expected='no kernel option disables security or error reporting, unless you have accepted the risk'

# The IOMMU's options belong to bios.iommu.
TRADE_OFFS=(
  'selinux=0 turns SELinux off'
  'apparmor=0 turns AppArmor off'
  'audit=0 disables the kernel audit log'
  'audit=off disables the kernel audit log'
  'mce=ignore_ce hides corrected errors, which warn of failing memory'
  'mce=off hides hardware errors'
  'mitigations=off disables protection against CPU flaws such as Spectre'
)

judge() {
  local trade_off option
  taken=()
  for trade_off in "${TRADE_OFFS[@]}"; do
    option=${trade_off%% *}
    [[ ${CMDLINE[${option%=*}]-} == "${option#*=}" ]] || continue
    unmet "the kernel was booted with $option, which ${trade_off#* }"
    taken+=("$option")
  done
  met 'none of selinux=0, apparmor=0, audit=0, mce=ignore_ce and mitigations=off is in use'
}

fix() {
  local options
  listed options "${taken[@]}"
  advise "Remove $options from the kernel command line, and reboot. Keep such an option only if you measured a gain that is worth the risk."
}
