#!/usr/bin/env bash
# Stop irqbalance, now and at boot, so that interrupts stay where they are put.
#
#   sudo ./stop-irqbalance.sh
#
# Cost: the interrupts of other devices are no longer distributed over the CPUs. Lasts across reboots.
# Checks: isolation.irqbalance
DRY_RUN=${DRY_RUN:-}                             # yes shows the changes and makes none
SAVED=${SAVED:-/var/lib/suritune-examples/saved} # the old values, for undo.sh

set -euo pipefail
shopt -s nullglob
export LC_ALL=C

NAME=${0##*/}
die() { echo "$NAME: $*" >&2 && exit 1; }
run() { if [[ -n $DRY_RUN ]]; then echo "Would run: $*"; else "$@"; fi; }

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

is() { systemctl --quiet "is-$1" irqbalance 2>/dev/null; }

((EUID == 0 && $# == 0)) || die 'run this as root, with no arguments; set variables, such as DRY_RUN=yes'

if is enabled; then
  echo 'Disabling irqbalance; it will no longer distribute interrupts, also after a reboot.'
  save service irqbalance enabled yes no
  run systemctl --quiet disable irqbalance
fi
if is active; then
  save service irqbalance active yes no
  run systemctl stop irqbalance
fi

# Verify
[[ -z $DRY_RUN ]] || exit 0
! is enabled || die 'irqbalance is still enabled'
! grep -qsx irqbalance /proc/[0-9]*/comm || die 'irqbalance still runs, outside its systemd service'
echo 'Verified: irqbalance does not run, and systemd will not start it at boot.'
