recommend 'Keep security and error reporting on at boot' advised on-request
needs=(MACHINE.cmdline)
read_from=/proc/cmdline
expected='no boot option that gives up security or error reporting, unless you chose it knowing the cost'

# The IOMMU's options belong to bios.iommu.
TRADE_OFFS=(
  'selinux=0 turns SELinux off'
  'apparmor=0 turns AppArmor off'
  'audit=0 leaves no audit trail'
  'audit=off leaves no audit trail'
  'mce=ignore_ce hides failing memory'
  'mce=off hides hardware errors'
  "mitigations=off reopens the CPU's side channels"
)

judge() {
  local trade_off option
  taken=()
  for trade_off in "${TRADE_OFFS[@]}"; do
    option=${trade_off%% *}
    [[ ${CMDLINE[${option%=*}]-} == "${option#*=}" ]] || continue
    unmet "$trade_off"
    taken+=("$option")
  done
  met 'none of selinux=0, apparmor=0, audit=0, mce=ignore_ce and mitigations=off is in use'
}

fix() {
  local options
  listed options "${taken[@]}"
  advise "Unless you measured a gain that is worth it, remove $options from the kernel's boot line, and reboot."
}
