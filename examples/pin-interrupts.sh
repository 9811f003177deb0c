#!/usr/bin/env bash
# Pin each RX queue's interrupt to one CPU of the NIC's NUMA node.
#
#   sudo IFACE=eth1 CPUS=2-9 ./pin-interrupts.sh    several queues: the workers' CPUs, one for each queue
#   sudo IFACE=eth1 CPUS=1 ./pin-interrupts.sh      one queue: a core that runs no worker
#
# Cost: none to traffic. Lasts until a reboot or a reset of the NIC, so set the queues first.
# Checks: nic.irq-affinity
IFACE=${IFACE:-} # the capture interface, which must be up
CPUS=${CPUS:-}
DRY_RUN=${DRY_RUN:-}                             # yes shows the changes and makes none
ALLOW=${ALLOW:-}                                 # addressed-port, to accept that risk
SAVED=${SAVED:-/var/lib/suritune-examples/saved} # the old values, for undo.sh

set -euo pipefail
shopt -s nullglob
export LC_ALL=C

NAME=${0##*/}
die() { echo "$NAME: $*" >&2 && exit 1; }

# consent NAME REASON
consent() {
  [[ ,$ALLOW, != *,$1,* ]] || return 0
  [[ -n $DRY_RUN ]] || die "$2; nothing was changed. To go on, add $1 to ALLOW"
  echo "This needs $1 in ALLOW: $2."
}

# An address or a route, here or on a bond, bridge or VLAN above, means that someone depends on the port.
guard_address() {
  local used upper
  used=$(ip -o address show dev "$1" && ip route show table all dev "$1")
  ! grep -Eqv '^$|(^|inet6 |local |cast )(fe80|ff00):' <<<"$used" || consent addressed-port "$1 has an address or a route"
  for upper in "/sys/class/net/$1"/upper_*; do [[ ! -e $upper ]] || guard_address "${upper##*/upper_}"; done
}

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

((EUID == 0 && $# == 0)) || die 'run this as root, with no arguments; set variables, such as DRY_RUN=yes'
[[ $IFACE =~ ^[[:alnum:]_][[:alnum:]_.+-]*$ && -d /sys/class/net/$IFACE ]] || die "set IFACE to an interface, not '$IFACE'"
guard_address "$IFACE"
expand "$CPUS"
cpus=("${cpus[@]}")
! grep -qsx irqbalance /proc/[0-9]*/comm || die 'irqbalance would undo this; stop it first, as stop-irqbalance.sh does'

port=/sys/class/net/$IFACE
queues=("$port"/queues/rx-*)
# Where the number of queues is fixed, the RSS table may name only the first ones.
used=$(ethtool -x "$IFACE" 2>/dev/null | awk '/^ *[0-9]+: / { for (i = 2; i <= NF; i++) if ($i >= n) n = $i + 1 } END { print n }') || true
[[ $used != "${#cpus[@]}" ]] || queues=("${queues[@]::used}")
((${#queues[@]} == ${#cpus[@]})) || die "$IFACE has ${#queues[@]} RX queues, and CPUS names ${#cpus[@]}"
node=$(cat "$port/device/numa_node" 2>/dev/null) || node=-1
for cpu in "${cpus[@]}"; do
  ((node < 0)) || [[ -e /sys/devices/system/node/node$node/cpu$cpu ]] || die "CPU $cpu is not on the NIC's NUMA node (node $node)"
done

# Each driver names its interrupts in its own way. mlx5, virtio and gve leave the port's name out, and bnxt_en can
# cut the queue's number off. So a name that starts with the port's is sorted by its vector, and others by name.
device=$(basename "$(readlink -m "$port/device")")
pattern="^((i40e|ice|iavf)-)?${IFACE//[.+]/.}-(T|rx)|^mlx5_comp[0-9]+@pci:$device\$|^$device-input"
[[ ! -d $port/device/msi_irqs ]] || pattern+='|-ntfy-bl'
irqs=() names=()
while read -r _ irq name; do
  [[ -d $port/device/msi_irqs && ! -e $port/device/msi_irqs/$irq ]] || irqs+=("$irq") names[irq]=$name
done < <(awk -v p="$pattern" -v i="$IFACE" '$NF ~ p { print (index($NF, i) == 1 ? $(NF - 1) : $NF), $1 + 0, $NF }' /proc/interrupts | sort -V)
# gve's first half transmit.
[[ ${names[*]} != *-ntfy-bl* ]] || irqs=("${irqs[@]:${#irqs[@]}/2}")
((${#irqs[@]} >= ${#queues[@]})) || die "/proc/interrupts has nothing for queue ${#irqs[@]} of $IFACE; is the interface up?"

# The kernel records a queue's number plus one, so cluster_qm hands queue q to worker q + 1.
for q in "${!queues[@]}"; do
  file=/proc/irq/${irqs[q]}/smp_affinity_list name=${names[irqs[q]]} cpu=${cpus[(q + 1) % ${#cpus[@]}]}
  # A reset can renumber an interrupt, so its name is saved, unless others share it.
  alike=(/proc/irq/*/"$name"/)
  ((${#alike[@]} < 2)) || name=${irqs[q]}
  save irq "$IFACE" "$name" "$(<"$file")" "$cpu"
  if [[ -n ${DRY_RUN-} ]]; then echo "Would write $cpu to $file"; else echo "$cpu" >"$file"; fi
done

# Verify
[[ -z ${DRY_RUN-} ]] || exit 0
for q in "${!queues[@]}"; do
  irq=${irqs[q]} cpu=${cpus[(q + 1) % ${#cpus[@]}]}
  [[ $(<"/proc/irq/$irq/smp_affinity_list") == "$cpu" ]] || die "interrupt $irq did not stay on CPU $cpu"
  echo "queue $q: interrupt $irq on CPU $cpu"
done
echo "Verified: the interrupts of $IFACE are pinned. Each moves when it next fires."
