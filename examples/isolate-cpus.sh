#!/usr/bin/env bash
# Keep other tasks and new interrupts off the capture CPUs, through grubby or update-grub.
#
#   sudo CPUS=1-9 ./isolate-cpus.sh
#   sudo CPUS=1-9 TICKLESS=2-9 ./isolate-cpus.sh
#
# Cost: you must reboot. The scheduler then moves no task to these CPUs, so Suricata must pin
# each worker to one of them. Lasts across reboots.
# Checks: isolation.cpus, isolation.tickless, isolation.kernel-threads
CPUS=${CPUS:-}                                   # the CPUs of the workers and the capture interrupts
TICKLESS=${TICKLESS:-}                           # the CPUs of workers that handle no capture interrupt; may be empty
KERNEL=${KERNEL:-$(uname -r)}                    # the release that will boot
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
isolated=" ${cpus[*]} "
options="isolcpus=domain,managed_irq,$CPUS"
if [[ -n $TICKLESS ]]; then
  expand "$TICKLESS"
  for cpu in "${cpus[@]}"; do [[ $isolated == *" $cpu "* ]] || die "tickless CPU $cpu is not in CPUS"; done
  if [[ $isolated == " ${cpus[*]} " ]] || printf '%s\n' 5.18 "$KERNEL" | sort -CV; then
    options+=" nohz_full=$TICKLESS"
  else
    echo 'Leaving nohz_full out: before Linux 5.18 it cannot have other CPUs than isolcpus.' >&2
  fi
  options+=" rcu_nocbs=$TICKLESS"
fi

expand "$(</sys/devices/system/cpu/online)"
[[ $isolated != *" ${cpus[*]:0:1} "* ]] || die "CPU ${cpus[*]:0:1} runs the kernel's timekeeping, and cannot be isolated"
rest=
for cpu in "${cpus[@]}"; do [[ $isolated == *" $cpu "* ]] || rest+=,$cpu; done
options+=" irqaffinity=${rest#,}"
for list in /sys/devices/system/node/node*/cpulist; do
  [[ -n $(<"$list") ]] || continue
  expand "$(<"$list")"
  for cpu in "${cpus[@]}"; do [[ $isolated == *" $cpu "* ]] || continue 2; done
  die "leave one of CPUs $(<"$list") for that node's housekeeping"
done

# option NAME LINE: the kernel takes the last of a name.
option() { tr '" \t' '\n' <<<"$2" | sed -n "s/^$1=//p" | tail -n 1 | grep . || echo absent; }
has_options() { for each in $options; do [[ $(option "${each%%=*}" "$1") == "${each#*=}" ]] || return; done; }

if hash grubby 2>/dev/null; then
  next_boot() { grubby --info=DEFAULT | sed -n 's/^args=//p'; }
  line=$(next_boot)
  for name in isolcpus nohz_full; do
    [[ $(option $name "$line") == absent ]] || has_options "$line" || grep -qs "^lasting boot grubby $name .* > $(option $name "$line") > " "$SAVED" ||
      die "the kernel command line already has $name"
  done
  # An option of an earlier run goes, if this one has none of its name.
  names=(isolcpus irqaffinity)
  for name in nohz_full rcu_nocbs; do [[ $options != *$name=* ]] && ! grep -qs "^lasting boot grubby $name " "$SAVED" || names+=("$name"); done
  for name in "${names[@]}"; do
    old=$(option "$name" "$line") new=$(option "$name" "$options")
    save boot grubby "$name" "$old" "$new"
    [[ $new == absent ]] && change=--remove-args=$name || change=--args=$name=$new
    [[ $old == "$new" ]] || run grubby --update-kernel=ALL "$change"
  done
else
  hash update-grub 2>/dev/null || die "there is neither grubby nor update-grub; put '$options' on the kernel command line by hand"
  next_boot() { grep -Em 1 '^\s*linux' /boot/grub/grub.cfg; }
  drop_in=/etc/default/grub.d/suritune-example.cfg line="GRUB_CMDLINE_LINUX=\"\$GRUB_CMDLINE_LINUX $options\""
  for file in /etc/default/grub /etc/default/grub.d/*.cfg; do
    [[ $file == "$drop_in" ]] || ! grep -Eqs '^[^#]*(isolcpus|nohz_full)=' "$file" || die "$file already isolates CPUs"
  done
  old=$(cat $drop_in 2>/dev/null) || old=absent
  [[ $old =~ ^[[:print:]]+$ ]] || die "$drop_in has been edited; move your lines to another file"
  if [[ $old != "$line" ]] || ! has_options "$(next_boot)"; then
    save boot grub drop-in "$old" "$line"
    run install -D -m 644 /dev/stdin $drop_in <<<"$line"
    run update-grub
  fi
fi

# Verify
[[ -z $DRY_RUN ]] || { echo "Would boot with '$options'." && exit; }
has_options "$(next_boot)" || die "the default boot entry lacks '$options', or overrides it"
if has_options "$(</proc/cmdline)"; then
  now=$(</sys/devices/system/cpu/isolated)
  [[ -z $now ]] || expand "$now"
  [[ -n $now && " ${cpus[*]} " == "$isolated" ]] || die "the kernel isolates '$now'; 'dmesg | grep Housekeeping' says why"
  echo "Verified: the kernel isolates CPUs $now."
else
  echo "Verified: the default boot entry has '$options'. Reboot, then run this again to see it in effect."
fi
