#!/usr/bin/env bash
# Turn off the idle states that take longer to leave than the RX ring takes to fill.
#
#   sudo IFACE=eth1 CPUS=1-9 ./limit-idle-states.sh
#   sudo LIMIT_US=40 CPUS=1-9 ./limit-idle-states.sh
#
# Cost: more power and heat, and less turbo headroom for the other cores. Lasts until a reboot.
# Checks: isolation.idle-states
CPUS=${CPUS:-}                                   # the CPUs of the workers and the capture interrupts; all, if nothing is pinned
IFACE=${IFACE:-}                                 # the fastest capture interface; it is not changed
LIMIT_US=${LIMIT_US:-}                           # the longest wake-up to allow, in microseconds; empty works it out from IFACE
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

# put FILE VALUE
put() {
  [[ $(<"$1") != "$2" ]] || return 0
  [[ -z $DRY_RUN ]] || { echo "Would write $2 to $1" && return; }
  save file "${1%/*}" "${1##*/}" "$(<"$1")" "$2"
  echo "$2" >"$1" || die "the kernel refused '$2' for $1"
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
expand "$CPUS"
if [[ ! -d /sys/devices/system/cpu/cpu${cpus[*]:0:1}/cpuidle ]]; then
  echo 'Nothing to do: the kernel chooses no idle states here, so the firmware or the hypervisor does.'
  exit 0
fi

if [[ -z $LIMIT_US ]]; then
  ring=$(ethtool -g "$IFACE" 2>/dev/null | awk '$1 == "RX:" { size = $2 } END { print size + 0 }') || ring=0
  speed=$(cat "/sys/class/net/$IFACE/speed" 2>/dev/null) || speed=0
  ((ring > 0 && speed > 0)) || die "cannot read the ring and the link speed of '$IFACE'; set IFACE or LIMIT_US"
  # The smallest frame takes 672 bits on the wire, and the speed is in bits a microsecond.
  LIMIT_US=$((ring * 672 / speed))
fi
[[ $LIMIT_US =~ ^(0|[1-9][0-9]*)$ ]] || die "LIMIT_US is a number of microseconds, not '$LIMIT_US'"

echo "Turning off idle states slower than $LIMIT_US us on CPUs $CPUS; they will draw more power."
slow=()
for cpu in "${cpus[@]}"; do
  for state in "/sys/devices/system/cpu/cpu$cpu"/cpuidle/state*; do
    # With even C1 off a CPU would spin, which costs its sibling more than the wake-up does.
    [[ ! $(<"$state/name") =~ ^(POLL|C1|C1_ACPI)$ ]] || continue
    (($(<"$state/latency") <= LIMIT_US)) || slow+=("$state")
  done
done
for state in "${slow[@]}"; do put "$state/disable" 1; done

# Verify
[[ -z $DRY_RUN ]] || exit 0
for state in "${slow[@]}"; do [[ $(<"$state/disable") == 1 ]] || die "$state is still on"; done
echo "Verified: beyond C1, CPUs $CPUS use no idle state slower than $LIMIT_US us."
