#!/usr/bin/env bash
# Move all interrupts except those of the capture queues to the housekeeping CPUs.
#
#   sudo IFACE='eth1 eth2' CPUS=0,10 ./steer-interrupts.sh
#
# Cost: disks and the management interface share those CPUs. Lasts until a reboot. Devices added later are not moved.
# Checks: isolation.other-irqs
IFACE=${IFACE:-}                                 # every capture interface, separated by spaces
CPUS=${CPUS:-}                                   # the housekeeping CPUs: no worker and no capture interrupt
DRY_RUN=${DRY_RUN:-}                             # yes shows the changes and makes none
SAVED=${SAVED:-/var/lib/suritune-examples/saved} # the old values, for undo.sh

set -euo pipefail
shopt -s nullglob
export LC_ALL=C

NAME=${0##*/}
die() { echo "$NAME: $*" >&2 && exit 1; }

# save KIND TARGET KEY OLD NEW: before the change, so that undo works whatever ends this script.
save() {
  local boot=lasting
  [[ -z $DRY_RUN && $4 != "$5" ]] || return 0
  [[ $1 =~ boot|service|include ]] || read -r boot </proc/sys/kernel/random/boot_id
  local line="$boot ${*:1:4} > $5 > $NAME"
  [[ -s $SAVED ]] || install -D -m 600 /dev/stdin "$SAVED" <<<'format 2'
  grep -qx 'format 2' "$SAVED" || { grep -qx 'format 1' "$SAVED" && sed -i '1s/1/2/' "$SAVED"; } || die "$SAVED is not in format 1 or 2"
  grep -qxF "$line" "$SAVED" || { echo "$line" >>"$SAVED" && sync "$SAVED"; } || die "cannot write $SAVED"
}

# expand LIST: fills `cpus` in ascending order from a list such as 2-5,8.
expand() {
  local range cpu
  cpus=()
  [[ $1, =~ ^([0-9]+(-[0-9]+)?,)+$ ]] || die "set CPUS to a list such as 2-5,8, not '$1'"
  for range in ${1//,/ }; do
    ((10#${range%-*} <= 10#${range#*-})) || die "the range $range is backwards"
    for ((cpu = 10#${range%-*}; cpu <= 10#${range#*-}; cpu++)); do
      [[ -d /sys/devices/system/cpu/cpu$cpu/topology ]] || die "CPU $cpu is absent or offline"
      cpus[cpu]=$cpu
    done
  done
}

interrupts() { awk '$1 ~ /^[0-9]+:$/ { print $1 + 0, $NF }' /proc/interrupts; }

((EUID == 0 && $# == 0)) || die 'run this as root, with no arguments; set variables, such as DRY_RUN=yes'
read -ra ports <<<"$IFACE"
((${#ports[@]})) || die 'set IFACE to the capture interfaces'
expand "$CPUS"
! grep -qsx irqbalance /proc/[0-9]*/comm || die 'irqbalance would undo this; stop it first, as stop-irqbalance.sh does'

# The list as the kernel will print it.
wanted=
for cpu in "${cpus[@]}"; do
  if ((cpu == 0)) || [[ -z ${cpus[cpu - 1]-} ]]; then
    wanted+=${wanted:+,}$cpu
  elif [[ -z ${cpus[cpu + 1]-} ]]; then
    wanted+=-$cpu
  fi
done

# Drivers name the queues' interrupts in many ways, so all of a NIC's own stay, but those known to serve no queue.
declare -A capture=()
for port in "${ports[@]}"; do
  [[ -e /sys/class/net/$port/device ]] || die "'$port' is not a physical interface; for a bond, name its members"
  device=$(readlink -m "/sys/class/net/$port/device")
  [[ ${device##*/} != virtio* ]] || device=${device%/*}
  while read -r irq name; do
    [[ -e $device/msi_irqs/$irq || $name == "$port"-* ]] || continue
    [[ $name == "$port" || ${name/"$port"/} =~ misc|mbx|fdir|ctrl|async|mgmnt|config|event|output ]] || capture[$irq]=yes
  done < <(interrupts)
done

echo "Moving other interrupts to CPUs $wanted, which disks and the management interface will share."
moved=() fixed=()
while read -r irq _; do
  file=/proc/irq/$irq/smp_affinity_list
  [[ -z ${capture[$irq]-} && -e $file ]] || continue
  read -r old <"$file"
  [[ -z $DRY_RUN ]] || { [[ $old == "$wanted" ]] || echo "Would write $wanted to $file" && continue; }
  save file "${file%/*}" "${file##*/}" "$old" "$wanted"
  # The kernel refuses for the timer, and for interrupts that it manages itself, such as NVMe queues.
  if echo "$wanted" 2>/dev/null >"$file"; then moved+=("$irq"); else fixed+=("$irq"); fi
done < <(interrupts)

# Verify
[[ -z $DRY_RUN ]] || exit 0
((${#moved[@]})) || die 'the kernel let no interrupt move'
for irq in "${moved[@]}"; do
  read -r now <"/proc/irq/$irq/smp_affinity_list"
  [[ $now == "$wanted" ]] || die "interrupt $irq is on CPUs $now"
done
((${#fixed[@]} == 0)) || echo "The kernel keeps these where they are: ${fixed[*]}"
echo "Verified: ${#moved[@]} interrupts are set to CPUs $wanted. Each moves when it next fires."
