#!/usr/bin/env bash
# Distribute flows over several RX queues, with both directions of each flow on the same queue.
#
#   sudo IFACE=eth1 QUEUES=8 ./symmetric-rss.sh
#
# Cost: the NIC resets, so run it before Suricata starts, and pin interrupts afterwards. Lasts until a reboot.
# Checks: nic.queues, nic.rss-key, nic.rss-table, nic.flow-director
IFACE=${IFACE:-}                                 # the capture interface
QUEUES=${QUEUES:-}                               # with cluster_qm, as many as it has workers; ixgbe before the X550 hashes to 16 at most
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

# queues 1|2: the most that the NIC allows, or those that it has.
queues() { ethtool -l "$IFACE" | awk -v at="$1" -v key="$kind:" 'tolower($1) == key && ++seen == at { count = $2 } END { print count + 0 }'; }
atr_flag_is_on() { [[ $(ethtool --show-priv-flags "$IFACE" 2>/dev/null) =~ flow-director-atr\ *:\ on ]]; }
is_off() { [[ $(ethtool -k "$IFACE") == *"$1: off"* ]]; }
hash_is_overridden() { atr_flag_is_on || { [[ $driver == ixgbe ]] && is_off ntuple-filters; } || { [[ $driver =~ ^(i40e|ice)$ ]] && is_off receive-hashing; }; }
key() { ethtool -x "$IFACE" 2>/dev/null | grep -E '^([0-9a-f]{2}:){8}' | grep '[1-9a-f]' || true; }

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

# Dies unless each flow type is hashed on both sides' fields. Sets `unread` to the types whose fields are not shown.
read_fields() {
  unread=
  for type in tcp4 udp4 tcp6 udp6; do
    fields=$(ethtool -n "$IFACE" rx-flow-hash $type 2>&1 | grep -Eo '^(IP|L4|L2)' | xargs) || unread+=" $type"
    [[ $fields =~ ^(IP IP)?( ?L4 L4)?$ ]] || die "$type is hashed on the source or the destination alone"
  done
}

# No queue has over a quarter more slots than another.
is_even() { weights | tr ' ' '\n' | sort -n | awk -v n="$QUEUES" 'NR == 1 { low = $1 } { gap = $1 - low } END { exit NR != n || !low || gap > 1 && gap * 4 > low }'; }

((EUID == 0 && $# == 0)) || die 'run this as root, with no arguments; set variables, such as DRY_RUN=yes'
[[ $IFACE =~ ^[[:alnum:]_][[:alnum:]_.+-]*$ && -d /sys/class/net/$IFACE ]] || die "set IFACE to an interface, not '$IFACE'"
[[ $QUEUES =~ ^[1-9][0-9]{0,3}$ ]] || die "set QUEUES to the number of workers, not '$QUEUES'"
guard_address "$IFACE"
driver=$(ethtool -i "$IFACE" | awk '$1 == "driver:" { print $2 }') old=$(key) kind=combined
[[ -n $old && -n $(weights) ]] || die "$driver shows no RSS key and table here; use one queue, as single-queue.sh does"
shown=$(ethtool -x "$IFACE")
(($(queues 2))) || kind=rx
[[ $shown != *'crc32: on'* ]] || die "no key makes CRC32 symmetric; run 'ethtool -X $IFACE hfunc toeplitz'"
[[ $(ethtool -n "$IFACE" 2>&1) != *'Direct to queue'* ]] || die "a flow rule overrides the hash; see 'ethtool -n $IFACE'"
read_fields
# ixgbe has a table of 128 slots before the X550, and hashes to 16 queues there.
if ((QUEUES > $(queues 1))) || [[ ! -d /sys/devices/system/cpu/cpu$((QUEUES - 1)) || $driver == ixgbe && $QUEUES -gt 16 && $shown != *' 128: '* ]]; then
  die "$IFACE cannot hash to $QUEUES queues on this machine"
fi

# 6d:5a repeated hashes both directions alike. The NIC's own key gives the length.
wanted=$(sed -E 's/..:../6d:5a/g' <<<"$old") plain=()
# With symmetric-xor, that key would send every flow to one queue.
[[ $shown != *'symmetric-xor: on'* ]] || plain=(xfrm none)
# mlx5 is symmetric with its own key. From Linux 6.15 that takes a transform, which an older ethtool would turn off.
if [[ $driver == mlx5_core ]]; then
  wanted=$old
  [[ $shown =~ Unknown\ bits|or-xor:\ on ]] || ! sort -CV <<<$'6.15\n'"$(</proc/sys/kernel/osrelease)" ||
    die "ethtool does not show mlx5's transform as on; with ethtool 6.15, run 'ethtool -X $IFACE xfrm symmetric-or-xor'"
fi
is_set() { [[ $(key) == "$wanted" && ! $(ethtool -x "$IFACE") =~ (symmetric-xor|crc32):\ on ]] && is_even; }
is_done() { is_set && ! hash_is_overridden && (($(queues 2) == QUEUES)); }
is_done || guard_reset "$IFACE"
# Older bnxt_en shows a key and refuses any, even its own. i40e and ice take one, and would rebuild their table.
[[ $old == "$wanted" || $driver =~ ^(i40e|ice)$ ]] || run set_rss "$IFACE" hkey "$old" || die 'the driver refuses a new RSS key; use one queue'

echo "Distributing $IFACE over $QUEUES queues; its link resets if anything has to change."
is_done || { save_port "$IFACE" old && trap 'save_port "$IFACE" new' EXIT; }
if (($(queues 2) != QUEUES)); then
  # The kernel refuses to remove a queue that a table set by hand still names.
  if ! run ethtool -L "$IFACE" $kind "$QUEUES" 2>/dev/null; then
    (($(queues 2) > QUEUES)) || die "the driver refuses more queues; 'ethtool -L $IFACE $kind $QUEUES' says why"
    is_even || set_rss "$IFACE" equal "$QUEUES"
    ethtool -L "$IFACE" $kind "$QUEUES" 2>/dev/null || echo "The number of queues cannot change, so the RSS table uses only the first $QUEUES."
  fi
fi

# ATR overrides the hash. i40e has a flag for it, and ixgbe runs it while ntuple filters are off.
if atr_flag_is_on; then
  run ethtool --set-priv-flags "$IFACE" flow-director-atr off
elif [[ $driver == ixgbe ]] && is_off ntuple-filters; then
  run ethtool -K "$IFACE" ntuple on
fi
if [[ $driver =~ ^(i40e|ice)$ ]] && is_off receive-hashing; then
  run ethtool -K "$IFACE" rxhash on
fi

# Last, because the steps above can rebuild the table and discard the key. A key alone rebuilds some tables too.
is_set || run set_rss "$IFACE" hkey "$wanted" equal "$QUEUES" "${plain[@]}" || die 'the driver refused the key or the table'

# Verify
[[ -z $DRY_RUN ]] || exit 0
is_set || die "the driver did not keep the key, or an even table; its shares are $(weights)"
! hash_is_overridden || die 'ATR is still on, or hashing is off'
read_fields
echo "Verified: $IFACE has a symmetric key and an even table of $QUEUES queues.${unread:+ The driver shows no hashed fields for$unread, so those are not verified.}"
