#!/usr/bin/env bash
# Prepare an interface for capture: up, promiscuous and silent, with no offloads, pause frames or RPS.
#
#   sudo IFACE=eth1 ./prepare-port.sh
#
# Cost: the link can drop for a few seconds, so run it before Suricata starts. Lasts until a reboot.
# Checks: nic.link, nic.silent, nic.offloads, nic.pause, nic.rps
IFACE=${IFACE:-}                                 # the capture interface
MTU=${MTU:-}                                     # at least the longest packet on the wire; empty leaves it alone
DRY_RUN=${DRY_RUN:-}                             # yes shows the changes and makes none
ALLOW=${ALLOW:-}                                 # link-reset,inline-outage,addressed-port: to accept that risk
SAVED=${SAVED:-/var/lib/suritune-examples/saved} # the old values, for undo.sh

set -euo pipefail
shopt -s nullglob
export LC_ALL=C

NAME=${0##*/}
die() { echo "$NAME: $*" >&2 && exit 1; }
run() { if [[ -n $DRY_RUN ]]; then echo "Would run: $*"; else "$@"; fi; }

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

# A reset blinds a Suricata that captures here, and cuts an inline link. An unreadable configuration may be inline.
guard_reset() {
  local sockets comm upper arguments
  [[ ! -e /sys/class/net/$1/brport ]] || consent inline-outage "$1 passes traffic in a bridge"
  while read -r comm; do
    sockets=$(awk -v at="$(<"/sys/class/net/$1/ifindex")" '$5 == at || $5 == "0" { print "socket:[" $9 "]" }' /proc/net/packet)
    grep -qsF "${sockets:-no socket}" "${comm%/*}/maps" || [[ $(ip -o link show dev "$1") == *' xdp'* ]] || continue
    consent link-reset "Suricata captures on $1, and a reset loses some seconds of traffic"
    mapfile -d '' -t -s 1 arguments <"${comm%/*}/cmdline"
    [[ $(cd "${comm%/*}/cwd" && suricata "${arguments[@]}" --dump-config 2>&1 || echo "copy-iface = $1")$'\n' != *"copy-iface = $1"$'\n'* ]] ||
      consent inline-outage "traffic may pass inline through $1, and a reset stops it"
  done < <(grep -lsx Suricata-Main /proc/[0-9]*/comm /dev/null)
  for upper in "/sys/class/net/$1"/upper_*; do [[ ! -e $upper ]] || guard_reset "${upper##*/upper_}"; done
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

# port_state PORT: all that a script, or the reset that it causes, can change.
port_state() {
  local part device=/sys/class/net/$1/device
  for part in l g c k a x -show-priv-flags; do echo "@ $part" && ethtool "-$part" "$1"; done
  for part in tcp4 udp4 tcp6 udp6; do echo "@ $part" && ethtool -n "$1" rx-flow-hash $part; done
  echo '@ link' && ip -o link show dev "$1"
  echo '@ cpus' && awk '{ print $1, $NF }' /proc/interrupts && grep . /proc/irq/*/smp_affinity_list /dev/null
  echo '@ irqs' && { ls "$device/msi_irqs" || ls "$device"/../virtio*/../msi_irqs /dev/null; }
} 2>/dev/null

# save_port PORT old|new: undo takes back what differs between the two.
save_port() {
  [[ -z $DRY_RUN ]] || return 0
  install -D -m 600 /dev/stdin "$SAVED.${stamp:=$(date +%s%N)}.$1.$2" <<<"$(port_state "$1")" || die "cannot write $SAVED"
  save port "$1" "$stamp" old new
}

# put FILE VALUE
put() {
  [[ $(<"$1") != "$2" ]] || return 0
  [[ -z $DRY_RUN ]] || { echo "Would write $2 to $1" && return; }
  save file "${1%/*}" "${1##*/}" "$(<"$1")" "$2"
  echo "$2" >"$1" || die "the kernel refused '$2' for $1"
}

has_flags() { [[ $(ip -o link show dev "$IFACE") == *NOARP*,PROMISC*,UP[,\>]* ]]; }
steering() { grep -ls '[1-9a-f]' "/sys/class/net/$IFACE"/queues/rx-*/rps_{cpus,flow_cnt} /dev/null || true; }
pause() { ethtool -a "$IFACE" 2>/dev/null | awk '/^(Auto.*|RX|TX):/ { print $2 }' | xargs || true; }

# Those that are on and can be changed, one by one: a group such as tso could not be put back as it was.
offloads() {
  ethtool -k "$IFACE" | awk -F '[:\t]+' '/: on$/ && $(NF - 1) ~ /^(generic-|large-rec|rx-gro-hw|[rt]x-checksum)/ ||
    /^\ttx-(scatter|tcp).*: on$/ { if ($1 != "tx-checksumming") print $(NF - 1) }'
}

((EUID == 0 && $# == 0)) || die 'run this as root, with no arguments; set variables, such as DRY_RUN=yes'
[[ $IFACE =~ ^[[:alnum:]_][[:alnum:]_.+-]*$ && -d /sys/class/net/$IFACE ]] || die "set IFACE to an interface, not '$IFACE'"
[[ $MTU =~ ^([1-9][0-9]*)?$ ]] || die "MTU is a number of bytes, not '$MTU'"
hash ethtool
guard_address "$IFACE"
mtu=/sys/class/net/$IFACE/mtu ipv6=/proc/sys/net/ipv6/conf/$IFACE/disable_ipv6
needs_reset() { [[ -n $(offloads) || $(pause) == *' on'* || ${MTU:-$(<"$mtu")} != "$(<"$mtu")" ]]; }
! needs_reset || guard_reset "$IFACE"
echo "Preparing $IFACE; its link can drop for a few seconds."
if needs_reset || ! has_flags; then save_port "$IFACE" old && trap 'save_port "$IFACE" new' EXIT; fi

[[ ! -e $ipv6 ]] || put "$ipv6" 1
[[ ${MTU:-$(<"$mtu")} == "$(<"$mtu")" ]] || run ip link set dev "$IFACE" mtu "$MTU"
for file in $(steering); do put "$file" 0; done

changes=()
for name in $(offloads); do changes+=("$name" off); done
((${#changes[@]} == 0)) || run ethtool -K "$IFACE" "${changes[@]}"

if [[ $(pause) == *' on'* ]]; then
  # i40e and ice refuse any change to autoneg.
  run ethtool -A "$IFACE" autoneg off rx off tx off 2>/dev/null || ethtool -A "$IFACE" rx off tx off
  # igb and its relatives go on offering pause frames until they negotiate again.
  [[ $(readlink "/sys/class/net/$IFACE/device/driver") != */@(igb|igc|e1000e) ]] || run ethtool -r "$IFACE" 2>/dev/null || true
fi

has_flags || run ip link set dev "$IFACE" arp off promisc on up

# Verify
[[ -z $DRY_RUN ]] || exit 0
has_flags || die "$IFACE lacks one of the flags NOARP, PROMISC and UP"
[[ ! -e $ipv6 || $(<"$ipv6") == 1 ]] || die 'IPv6 is still on'
[[ -z $(steering) ]] || die "RPS is still on: $(steering | xargs)"
left=$(offloads) || die 'the offloads cannot be read'
[[ -z $left ]] || die "the driver kept these on: ${left//$'\n'/ }"
[[ $(pause) != *' on'* ]] || die 'the driver kept pause frames on'
[[ -z $MTU || $(<"$mtu") == "$MTU" ]] || die "the driver did not take an MTU of $MTU"
echo "Verified: $IFACE is up and promiscuous, with no ARP, IPv6 or RPS. Offloads and pause frames are off where the driver can set them."
