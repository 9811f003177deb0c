#!/usr/bin/env bash
# Run the capture CPUs at full speed: the performance governor, and turbo where the BIOS allows it.
#
#   sudo CPUS=1-9 ./performance-governor.sh
#
# Cost: more power and heat; turbo is one switch for the whole machine. Lasts until a reboot, or until TuneD
# sets a governor of its own.
# Checks: isolation.governor
CPUS=${CPUS:-}                                   # the CPUs of the workers and the capture interrupts; all, if nothing is pinned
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
system=/sys/devices/system/cpu
if [[ ! -e $system/cpu${cpus[*]:0:1}/cpufreq/scaling_governor ]]; then
  echo 'Nothing to do: the kernel has no frequency driver here, so the firmware or the hypervisor sets the speed.'
  exit 0
fi

echo "Setting CPUs $CPUS to full speed; they will draw more power."
for cpu in "${cpus[@]}"; do put "$system/cpu$cpu/cpufreq/scaling_governor" performance; done

turbo=
if [[ -e $system/intel_pstate/no_turbo ]]; then
  turbo=$system/intel_pstate/no_turbo on=0
elif [[ -e $system/cpufreq/boost ]]; then
  turbo=$system/cpufreq/boost on=1
fi
if [[ -n $turbo ]] && ! (put "$turbo" "$on") 2>/dev/null; then
  echo 'The kernel refuses to turn turbo on; enable it in the BIOS.' >&2
  turbo=
fi

# Verify
[[ -z $DRY_RUN ]] || exit 0
for cpu in "${cpus[@]}"; do
  [[ $(<"$system/cpu$cpu/cpufreq/scaling_governor") == performance ]] || die "CPU $cpu kept its governor"
done
[[ -z $turbo || $(<"$turbo") == "$on" ]] || die 'turbo is still off; enable it in the BIOS'
echo "Verified: CPUs $CPUS have the performance governor${turbo:+, and turbo is on}."
