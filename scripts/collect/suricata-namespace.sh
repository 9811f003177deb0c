# Follows Suricata into its network namespace, where none runs in ours.
import collect/suricata

# choose_namespace VARIABLE: the process to follow, if any. An audit started inside a namespace stays there.
choose_namespace() {
  local _other _pid _ports=${OPTION[interface]-}
  [[ -z $ROOT && $EUID == 0 ]] && shares_our_network 1 || return 1
  [[ -z $_ports ]] || ! has_any_port self "$_ports" || return 1
  find_suricatas
  ((${#SURICATA_PIDS[@]} == 0)) || return 1
  for _other in "${OTHER_SURICATAS[@]}"; do
    _pid=${_other#elsewhere }
    # Any user can make namespaces of their own, but only root can give them a real port.
    if [[ $_pid == "$_other" ]] || in_other_namespace "$_pid" user; then continue; fi
    { read_arguments "$_pid" && read_credentials "$_pid" && can_capture "$_pid"; } || continue
    [[ -z $_ports ]] || has_any_port "$_pid" "$_ports" || continue
    printf -v "$1" %s "$_pid"
    return 0
  done
  return 1
}

# has_any_port PID NAMES: in that process's network namespace.
has_any_port() {
  local name
  while IFS=': ' read -r name _; do
    ! has "$name" "$2" || return 0
  done 2>/dev/null <"/proc/$1/net/dev"
  return 1
}

# collect_in_namespace PID STAGE...: fails, with nothing collected, where the namespace cannot be entered.
collect_in_namespace() {
  local name prefix="nsenter --net=/proc/$1/ns/net"
  for name in /run/netns/*; do
    [[ ! $name -ef /proc/$1/ns/net || ${name##*/} != +([A-Za-z0-9_.-]) ]] || prefix="ip netns exec ${name##*/}"
  done
  rm -f -- "$WORK/entered"
  # shellcheck disable=SC2016  # the inner shell expands them
  nsenter "--net=/proc/$1/ns/net" unshare --mount --propagation slave "$BASH" -c \
    'source "$1/core/base.sh" && import core/cli collect/collect collect/suricata-namespace && collect_inside "${@:2}"' \
    suritune "$SCRIPTS" "$WORK" "$SNAPSHOT" "$prefix" "${COMMAND-}" "${OPTION[interface]-}" "${OPTION[window]-}" \
    "${OPTION['interface.optional']-}" "${@:2}" 3>&2 2>/dev/null
  local status=$?
  [[ -e $WORK/entered ]] || return 1
  ((status == 0)) || exit "$status"
}

# Runs in a private mount namespace. sysfs shows the ports of the namespace that mounted it, and a new one
# covers the control groups, so they are carried over.
collect_inside() {
  WORK=$1 SNAPSHOT=$2 ENTERED_BY=$3 COMMAND=$4
  [[ -z $5 ]] || OPTION[interface]=$5
  [[ -z $6 ]] || OPTION[window]=$6
  OPTION['interface.optional']=$7
  (
    cd /sys/fs/cgroup && mount --no-mtab --read-only --types sysfs sysfs /sys || exit
    mount --no-mtab --no-canonicalize --rbind . /sys/fs/cgroup || true
  ) || exit
  : >"$WORK/entered"
  collect_stages "${@:8}" 2>&3 3>&-
  return 0
}
