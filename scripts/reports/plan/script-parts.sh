# The functions of `suritune plan --format script`. A script gets each paragraph whose function it names.

labels=() starts=() words=() left_to_you=()
step() { label=$1 && echo "$label"; }

# unmet CHECK...: true where the step is to be made now. The check is kept for `verify`.
unmet() {
  labels+=("$label") starts+=("${#words[@]}") words+=("$@")
  ! "$@" 2>/dev/null && [[ -z $DRY_RUN || -n ${left_to_you[${#labels[@]} - 1]-} ]]
}

# awaits CHECK...: as `unmet`, for what this script leaves to you.
awaits() {
  left_to_you[${#labels[@]}]=yes
  unmet "$@"
}

# needed PORT:WHAT: the layout cannot do without the last step, and half a layout is worse than none.
needed() {
  [[ -n $DRY_RUN ]] || "${words[@]:starts[-1]}" 2>/dev/null && return
  verify
  echo "Stopped at a step that the layout needs; Suricata's settings were not changed." >&2
  echo "If the NIC refuses it, make the script again with 'suritune plan --cannot-set $1'." >&2 && exit 1
}

verify() {
  local at status=0
  starts+=("${#words[@]}")
  printf '\nVerification\n'
  for at in "${!labels[@]}"; do
    if "${words[@]:starts[at]:starts[at + 1]-starts[at]}"; then
      echo "  is set   ${labels[at]}"
    elif [[ -n ${left_to_you[at]-} ]]; then
      echo "  for you  ${labels[at]}" && status=$((status ? status : 3))
    elif [[ -n $DRY_RUN ]]; then
      echo "  would do ${labels[at]}"
    else
      echo "  FAILED   ${labels[at]}" && status=1
    fi
  done
  [[ -n $DRY_RUN ]] || return "$status"
}

die() { echo "$*" >&2 && exit 2; }

# Undoes this script instead, where UNDO says so.
need_root() {
  ((EUID == 0)) || die 'Run this as root.'
  [[ -z ${UNDO-} ]] || {
    undo "${NAME:?}" "${IFACE-}"
    exit
  }
}

# change KIND TARGET KEY COMMAND...: saves the old value first, and then the new one as the kernel prints it.
change() {
  local kind target key file value
  look "${*:1:3}" && [[ $value != gone ]] || return
  save "${@:1:3}" "$value" "?${stamp:=$(date +%s%N)}"
  "${@:4}" || { sed -i "/?$stamp /d" "$SAVED" && return 1; }
  look "${*:1:3}" && sed -i "s|?$stamp |$value |" "$SAVED"
}

write_value() { echo "$2" >"$1"; }

quietly() { "$@" &>/dev/null; }

# save_ports PORT...: now, and as the script ends. A run that changes nothing leaves nothing.
save_ports() {
  local port
  saved_ports=("$@")
  for port; do save_port "$port" old; done
  [[ -n $DRY_RUN ]] || trap 'for port in "${saved_ports[@]}"; do
      save_port "$port" new && at=$SAVED.$stamp.$port
      [[ $(<"$at.old") != "$(<"$at.new")" ]] || { sed -i "/ $port $stamp /d" "$SAVED" && rm "$at".*; }
    done' EXIT
}

need_port() {
  [[ -e /sys/class/net/$1 ]] || die "There is no interface $1 here; nothing was changed."
  guard_address "$1"
}

# plain_value NAME VALUE: sets `plain`. A CPU list and a mask can each be written in several ways.
plain_value() {
  local part cpu cpus=() flags=
  plain=$2
  case $1 in
    *_list | isolcpus | nohz_full | rcu_nocbs | irqaffinity)
      for part in ${2//,/ }; do
        [[ $part == +([0-9])?(-+([0-9])) ]] || { flags+=$part, && continue; }
        for ((cpu = 10#${part%-*}; cpu <= 10#${part#*-}; cpu++)); do cpus[cpu]=$cpu; done
      done
      plain=$flags${cpus[*]}
      ;;
    */cpumask | *smp_affinity | */rps_cpus)
      plain=
      for part in ${2//,/ }; do printf -v plain %s%8s "$plain" "${part,,}"; done
      plain=${plain// /0} plain=mask${plain#"${plain%%[!0]*}"}
      ;;
  esac
}

# same_value NAME VALUE VALUE
same_value() {
  local plain first
  plain_value "$1" "$2" && first=$plain && plain_value "$1" "$3" && [[ $plain == "$first" ]]
}

# file_holds FILE VALUE
file_holds() {
  local value
  read -r value <"$1" && same_value "$1" "$value" "$2"
}

# files_hold FILE VALUE...
files_hold() { while (($#)); do file_holds "$1" "$2" && shift 2 || return; done; }

# write_files FILE VALUE...
write_files() {
  unmet files_hold "$@" || return 0
  while (($#)); do
    if [[ -n ${is_saved-} ]]; then write_value "$1" "$2"; else file_holds "$1" "$2" 2>/dev/null || change file "${1%/*}" "${1##*/}" write_value "$1" "$2"; fi
    shift 2
  done
}

# write_cpu_files FILE VALUE CPU...
write_cpu_files() {
  local cpu pairs=()
  for cpu in "${@:3}"; do pairs+=("/sys/devices/system/cpu/cpu$cpu/$1" "$2"); done
  write_files "${pairs[@]}"
}

# service_is NAME active|enabled yes|no...
service_is() {
  local name=$1 state
  shift
  while (($#)); do
    if systemctl --quiet "is-$1" "$name"; then state=yes; else state=no; fi
    [[ $state == "$2" ]] && shift 2 || return
  done
}

# move_interrupts CPUS NAME...: the kernel refuses to move one that it manages itself.
move_interrupts() {
  local name file pairs=()
  for name in "${@:2}"; do
    for file in /proc/irq/*/"$name"; do
      file=${file%/*}/smp_affinity_list
      [[ -e $file ]] || continue
      [[ -n $DRY_RUN ]] || file_holds "$file" "$1" || change file "${file%/*}" "${file##*/}" quietly write_value "$file" "$1" ||
        { echo "  $name cannot be moved" && continue; }
      pairs+=("$file" "$1")
    done
  done
  write_files "${pairs[@]}"
}

# move_kernel_threads CPUS NAME: those whose names start so, unless they are bound to one CPU.
move_kernel_threads() {
  local pid moved=()
  for pid in $(pgrep -P 2 "^$2"); do
    [[ -n $DRY_RUN ]] || quietly threads_have "$1" "/proc/$pid/status" || change task "$pid" cpus quietly taskset -pc "$1" "$pid" || continue
    moved+=("/proc/$pid/status")
  done
  unmet threads_have "$1" "${moved[@]}"
}

threads_have() {
  local lists
  (($# > 1)) && lists=$(awk '/^Cpus_allowed_list/ { print $2 }' "${@:2}" | sort -u) &&
    [[ $lists != *$'\n'* ]] && same_value allowed_list "$lists" "$1"
}

# booted_with NAME=VALUE...: the kernel takes the last of a name.
booted_with() {
  local option
  for option; do
    [[ " $(</proc/cmdline)" =~ .*\ "${option%%=*}"=([^ ]*) ]] && same_value "${option%%=*}" "${BASH_REMATCH[1]}" "${option#*=}" || return
  done
}

# include_in FILE NAME: standard input becomes the file NAME beside it, which it includes. One that it includes
# already may have been edited, and stays.
include_in() {
  local text new=${1%/*}/$2 lines=("include: $2")
  [[ -z $DRY_RUN ]] && ! includes "$@" || return 0
  text=$(cat) && save include "${1// /%20}" "$2" absent "$(cksum <<<"$text")"
  # Suricata wants one `include` in a document, and reads on into a second document.
  ! grep -qE '^(include *:|\.\.\.|\{)' "$1" || lines=(... '%YAML 1.1' --- "${lines[@]}")
  cp --backup=numbered --attributes-only --preserve=all "$1" "$new" && printf '%s\n' "$text" >"$new" &&
    put_config "$1" "$(<"$1")$(printf '\n%s' "${lines[@]}")" && return
  rm -f "$new"
}

includes() { grep -qs "^[^#]*$2" "$1"; }

# configured FILE 'KEY = VALUE'...: as Suricata reads it.
configured() {
  local dump line
  dump=$'\n'$(suricata -c "$1" --dump-config)$'\n'
  for line in "${@:2}"; do [[ $dump == *$'\n'"$line"$'\n'* ]] || return; done
}

# set_environment NAME=VALUE...: through a drop-in. A variable that the unit has already is left to you.
set_environment() {
  local unit file
  read -r unit _ < <(ps -C Suricata-Main -o unit=)
  [[ $unit == *suricata*.service ]] || unit=suricata.service
  file=/etc/systemd/system/$unit.d/zz-suritune-${NAME:?}.conf
  if ! systemctl --quiet is-active "${unit%.service}" 2>/dev/null || { [[ ! -e $file ]] && unit_has_any "$unit" "${@%%=*}"; }; then
    awaits runs_with "$@" && echo "  Suricata has no unit, or its unit sets such a variable. Add this yourself: $*"
  elif unmet test -s "$file"; then
    printf '%s\n' '[Service]' "${@/#/Environment=}" | install -D -m 644 /dev/stdin "$file" && systemctl daemon-reload
  fi
}

# unit_has_any UNIT NAME...
unit_has_any() { systemctl show --property=Environment "$1" | grep -qF "$(printf '%s=\n' "${@:2}")"; }

# runs_with NAME=VALUE...: the loader skips a library without failing, so that must be mapped. glibc may split its variable.
runs_with() {
  local pid word value values
  pid=$(pgrep -ox Suricata-Main) && [[ -n $pid ]] || return
  for word; do
    IFS=: read -ra values <<<"${word#*=}"
    [[ $word != LD_PRELOAD=* ]] || { grep -qF "$(readlink -f "${values[0]}")" "/proc/$pid/maps" && continue; } || return
    for value in "${values[@]}"; do grep -qazF "$value" "/proc/$pid/environ" || return; done
  done
}

undo_environment() {
  local file
  [[ -n ${UNDO-} && -z ${IFACE-} ]] || return 0
  for file in /etc/systemd/system/*.service.d/"zz-suritune-${NAME:?}.conf"; do
    [[ -e $file ]] && echo "${DRY_RUN:+Dry run: }Removing $file. Restart Suricata afterwards." && [[ -z $DRY_RUN ]] && rm "$file" && systemctl daemon-reload
  done
}

# restarted_since FILE: every Suricata that runs is younger than it.
restarted_since() {
  local oldest
  oldest=$(ps -C Suricata-Main -o etimes= | sort -n | tail -n 1)
  [[ -n $oldest && -e $1 ]] && (($(date +%s) - oldest + 1 >= $(stat -c %Y "$1")))
}

# check_passes ID: suritune can tell, where it is installed.
check_passes() {
  command -v suritune >/dev/null &&
    suritune check --only "$1" --format json | jq -e 'all(.results[].verdict; . == "pass" or . == "n/a")' >/dev/null
}

show_keys() { suricata -c "$config" --dump-config | grep -E "^($1)" | grep -v '(null)$'; }

show_counters() { suricatasc -c dump-counters | grep -oE "\"[a-z0-9_]*($1)[a-z0-9_]*\": ?[0-9]+" | head -n 40; }

show_threads() {
  local pid task
  for pid in $(pgrep -x Suricata-Main); do
    for task in "/proc/$pid"/task/*; do echo "$(<"$task/comm") $(grep Cpus_allowed_list "$task/status")"; done
  done
}
