#!/usr/bin/env bash
# Receive on one queue, so that both directions of every flow stay in order. Capture with cluster_flow.
#
#   sudo IFACE=eth1 ./single-queue.sh
#
# Cost: the NIC resets, so run it before Suricata starts; one CPU then receives everything. Lasts until a reboot.
# Checks: nic.queues, nic.rss-key
IFACE=${IFACE:-}                                 # the capture interface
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

queues() { { ethtool -l "$IFACE" 2>/dev/null || true; } | awk -v key="$1:" 'tolower($1) == key { count = $2 } END { print count + 0 }'; }

# The slots of the RSS table that each queue has.
weights() {
  ethtool -x "$IFACE" 2>/dev/null | awk '/^ *[0-9]+: / { for (i = 2; i <= NF; i++) { n[$i]++; if ($i > last) last = $i } }
    END { if (0 in n || last) for (q = 0; q <= last; q++) printf "%s%d", q ? " " : "", n[q] }' || true
}

# set_rss PORT WORDS...: ice and iavf turn symmetric-xor on unless a request names its transform.
set_rss() {
  case "$* $(ethtool -x "$1")" in
    *' xfrm '* | *'Unknown bits'* | *'or-xor: on'*) ethtool -X "$@" ;;
    *'symmetric-xor: on'*) ethtool -X "$@" xfrm symmetric-xor ;;
    *) ethtool -X "$@" xfrm none 2>/dev/null || ethtool -X "$@" ;;
  esac
}

((EUID == 0 && $# == 0)) || die 'run this as root, with no arguments; set variables, such as DRY_RUN=yes'
[[ $IFACE =~ ^[[:alnum:]_][[:alnum:]_.+-]*$ && -d /sys/class/net/$IFACE ]] || die "set IFACE to an interface, not '$IFACE'"
guard_address "$IFACE"
[[ $(ethtool -n "$IFACE" 2>&1) != *'Direct to queue'\ [1-9]* ]] || die "a flow rule names a queue; see 'ethtool -n $IFACE'"

# Most drivers pair each receive queue with a transmit queue.
kind=combined
(($(queues combined))) || kind=rx
has_one() { (($(queues combined) + $(queues rx) == 1)) || [[ $(weights) =~ ^[0-9]+$ ]]; }

if (($(queues combined) + $(queues rx) != 1)); then
  guard_reset "$IFACE"
  echo "Changing to one queue; the link of $IFACE resets."
  save_port "$IFACE" old && trap 'save_port "$IFACE" new' EXIT
  # The kernel refuses to remove a queue that a table set by hand still names. A port with no table can hang on -X.
  if ! run ethtool -L "$IFACE" $kind 1 2>/dev/null && [[ -n $(weights) ]]; then
    has_one || set_rss "$IFACE" equal 1 || die 'the driver cannot change its number of queues or its RSS table'
    ethtool -L "$IFACE" $kind 1 2>/dev/null || echo 'The number of queues cannot change, so the RSS table uses only one. A link reset can undo that.'
  fi
fi

# Verify
[[ -z $DRY_RUN ]] || exit 0
has_one || die "the driver keeps its queues; 'ethtool -L $IFACE $kind 1' says why"
echo "Verified: $IFACE receives on one queue."
