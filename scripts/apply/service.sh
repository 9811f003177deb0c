# Stops and starts a Suricata. A service is one line, packed as a step is, that says how; the journal keeps it.
#   unit NAME, docker ID or podman ID, or by-hand BINARY; then KEY VALUE..., of which `rings` (yes, no) says
#   whether it had its capture sockets open.
import plan/include apply/step apply/by-hand

# Hyperscan takes many minutes to compile a large rule set on a slow machine.
START_SECONDS=900
# How long a manager may take to bring the process into being, and how often it may bring a new one.
APPEAR_SECONDS=30
MOST_RESPAWNS=2
# A link that was reset must come up again, and the switch must send to it.
PACKET_SECONDS=90

declare -gA SERVICE_OF=() SERVICE=()

# describe_suricata VARIABLE INSTANCE: fails, with `trouble` set, where we could not start it again.
describe_suricata() {
  local pid start_folder config_file how=() groups capture sockets rings=yes
  use_suricata "$2"
  trouble="$2 has just stopped"
  recall_launch && read_credentials "$pid" || return 1
  groups=$(<"$ROOT/proc/$pid/cgroup")
  if in_container "$pid" && [[ $groups =~ (docker|libpod)[-/]([0-9a-f]{64}) ]]; then
    describe_container "${BASH_REMATCH[1]/libpod/podman}" "${BASH_REMATCH[2]}"
  elif ! describe_unit; then
    describe_by_hand
  fi
  if ((${#how[@]} == 0)); then
    trouble="$2 could not be started again, because $trouble. Use 'suritune plan --format script', and restart Suricata yourself"
    return 1
  fi
  [[ -n ${SURICATA[captures]-} ]] || rings=no
  for capture in ${SURICATA[captures]-}; do
    fact sockets CAPTURE "$capture" live_mapped || fact sockets CAPTURE "$capture" live_blocks || rings=no
  done
  pack_step "$1" "${how[@]}" rings "$rings"
  SERVICE_OF[$2]=${!1}
}

# Fails where it has no unit of its own: what cron or a login starts is in their unit.
describe_unit() {
  local unit key value other
  local -A property=()
  [[ -d $ROOT/run/systemd/system && $groups$'\n' =~ :/system\.slice/([^$'\n']*\.slice/)?([^/$'\n']+\.service)[/$'\n'] ]] ||
    return 1
  unit=${BASH_REMATCH[2]}
  while IFS='=' read -r key value; do property[$key]=$value; done < <(
    systemctl show --property=MainPID,Transient,RequiredBy,BoundBy,ConsistsOf -- "$unit"
  )
  [[ ${property[MainPID]-} == "$pid" || ${unit,,} == *suricata* ]] || return 1
  trouble="systemd removes the transient unit $unit when it stops"
  [[ ${property[Transient]-} != yes ]] || return 0
  how=(unit "$unit")
  # systemd stops these with it, but does not start them with it.
  for other in ${property[RequiredBy]-} ${property[BoundBy]-} ${property[ConsistsOf]-}; do
    ! systemctl --quiet is-active -- "$other" || how+=(with "$other")
  done
}

# describe_container RUNTIME ID
describe_container() {
  local first='' removed='' unit=''
  read -r first removed unit < <(timeout 30 "$1" inspect \
    --format '{{.State.Pid}} {{.HostConfig.AutoRemove}} {{index .Config.Labels "PODMAN_SYSTEMD_UNIT"}}' "$2" 2>/dev/null)
  if [[ $first != +([0-9]) || ! $ROOT/proc/$first/root -ef $ROOT/proc/$pid/root ]]; then
    trouble="$1 does not know its container"
  elif [[ $removed != false || $unit == *.service ]]; then
    trouble='its container is removed when it stops'
  else
    how=("$1" "$2")
  fi
}

# unpack_service LINE: sets `manager`, `name` and SERVICE; keys that repeat go to the array `repeated`, each
# followed by its value.
unpack_service() {
  local fields
  unpack_fields fields "$1"
  manager=${fields[0]} name=${fields[1]} repeated=("${fields[@]:2}")
  pairs_into SERVICE "${repeated[@]}"
}

# values_of ARRAY KEY
values_of() {
  local -n _found=$1
  local _at
  _found=()
  for ((_at = 0; _at < ${#repeated[@]}; _at += 2)); do
    [[ ${repeated[_at]} != "$2" ]] || _found+=("${repeated[_at + 1]}")
  done
}

# Fills `pids` with the processes of the service last unpacked. With -D there are two for a moment.
find_service() {
  local files=("$ROOT"/proc/+([0-9])/comm) pid
  pids=()
  mapfile -t files < <(grep -lsxF Suricata-Main -- /dev/null "${files[@]}")
  for pid in "${files[@]%/comm}"; do
    pid=${pid##*/}
    read_arguments "$pid" || continue
    case $manager in
      by-hand) was_started_so ;;
      unit) grep -qF -- "/$name" "$ROOT/proc/$pid/cgroup" ;;
      *) grep -qF -- "$name" "$ROOT/proc/$pid/cgroup" ;;
    esac 2>/dev/null && pids+=("$pid")
  done
  return 0
}

# stop_suricata SERVICE, start_suricata SERVICE: each may be repeated, and says why it fails.
stop_suricata() {
  local manager name repeated pids trouble=''
  unpack_service "$1"
  echo 'Stopping Suricata.'
  case $manager in
    unit) through_manager systemctl stop -- "$name" ;;
    docker | podman) through_manager "$manager" stop --time "$STOP_SECONDS" "$name" ;;
    by-hand) stop_by_hand ;;
  esac && return
  note "could not stop Suricata: $trouble"
  return 1
}

start_suricata() {
  local manager name repeated pids others launcher='' trouble=''
  unpack_service "$1"
  echo 'Starting Suricata.'
  case $manager in
    unit)
      values_of others with
      # Failed starts count against a limit, past which systemd would refuse even the old configuration.
      systemctl reset-failed -- "$name" 2>/dev/null
      through_manager systemctl start -- "$name" "${others[@]}"
      ;;
    docker | podman) through_manager "$manager" start "$name" ;;
    by-hand)
      # One that did not outlive a reboot is not ours to bring back.
      is_from_earlier_boot && return
      start_by_hand
      ;;
  esac && await_capture && return
  progress
  case $manager in
    unit) trouble+="; see 'journalctl -u $name' and its suricata.log" ;;
    by-hand) trouble+="; see ${SERVICE[output]:-its suricata.log}" ;;
    *) trouble+="; see '$manager logs ${name::12}'" ;;
  esac
  note "Suricata did not start: $trouble"
  return 1
}

through_manager() {
  "$@" >/dev/null 2>"$WORK/trouble" </dev/null 9>&- && return
  read -r trouble <"$WORK/trouble"
  return 1
}

await_capture() {
  local began=$SECONDS seen=$SECONDS last='' respawns=0 signalled=${stopped_by-}
  while trouble=interrupted && [[ ${stopped_by-} == "$signalled" ]]; do
    find_service
    if ((${#pids[@]})); then
      seen=$SECONDS
      is_capturing "${pids[-1]}" && progress && return
      [[ -z $last ]] || has "$last" "${pids[*]}" || respawns=$((respawns + 1))
      last=${pids[-1]}
    elif [[ -n $launcher ]] && has_ended "$launcher"; then
      # It may have handed over to its daemon since we looked.
      launcher='' seen=$((SECONDS - APPEAR_SECONDS + 1))
    fi
    trouble='it exited before it started to capture'
    ((SECONDS - seen <= APPEAR_SECONDS && respawns <= MOST_RESPAWNS)) || return 1
    trouble="it did not start to capture within $START_SECONDS s"
    ((SECONDS - began < START_SECONDS)) || return 1
    progress "Waiting for Suricata to load its rules ($((SECONDS - began)) s)"
    if ((SECONDS - began < 3)); then sleep 0.3; else sleep 1; fi
  done
  return 1
}

# is_capturing PID: the flow manager starts after the workers, and each of those then maps its socket's ring.
is_capturing() {
  local file thread workers=0 receivers=0 managed='' rings
  for file in "$ROOT/proc/$1"/task/*/comm; do
    read -r thread 2>/dev/null <"$file" || continue
    case $thread in
      'W#'*) workers=$((workers + 1)) ;;
      'RX#'*) receivers=$((receivers + 1)) ;;
      'FM#'*) managed=yes ;;
    esac
  done
  [[ -n $managed ]] || return 1
  [[ ${SERVICE[rings]} == yes ]] || return 0
  rings=$(grep -cs 'socket:\[' "$ROOT/proc/$1/maps") && ((rings >= (receivers ? receivers : workers)))
}

# await_packets INSTANCE: fails unless packets arrive on each port that had some, and Suricata counts them.
await_packets() {
  local manager name repeated pids capture port count waiting expected='' deadline=$((SECONDS + PACKET_SECONDS))
  local -A first=()
  use_suricata "$1"
  for capture in ${SURICATA[captures]-}; do
    use CAPTURE "$capture"
    had_traffic || continue
    expected=yes
    bypasses_kernel || received "first[${CAPTURE[interface]-}]" "${CAPTURE[interface]-}"
  done
  [[ -n $expected ]] || return 0
  unpack_service "${SERVICE_OF[$1]}"
  while [[ -z ${stopped_by-} ]]; do
    progress 'Waiting for packets'
    sleep 1
    find_service
    waiting='it exited soon after it started'
    ((${#pids[@]})) || break
    waiting=''
    for port in "${!first[@]}"; do
      received count "$port"
      [[ $count != "${first[$port]}" ]] || waiting="no packet has arrived on $port since the restart"
    done
    [[ -n $waiting ]] || counts_packets "${pids[-1]}" || waiting='it has counted no packet since the restart'
    [[ -n $waiting ]] || { progress && return; }
    ((SECONDS < deadline)) || break
  done
  progress
  note "$1 no longer captures traffic: ${waiting:-interrupted}"
  return 1
}

# Suricata also counts what the port sends, which stops once it is silenced; and a stray packet is no feed.
had_traffic() {
  local port count total=0
  ! bypasses_kernel || total=${CAPTURE[traffic_packets]-0}
  for port in ${CAPTURE[ports]-}; do fact count PORT "$port" traffic_packets && total=$((total + count)); done
  ((${CAPTURE[traffic_pps]-0} > 0 && total >= 10))
}

received() {
  printf -v "$1" 0
  read -r "${1?}" 2>/dev/null <"$ROOT/sys/class/net/$2/statistics/rx_packets"
}

# counts_packets PID: true too where its socket gave no counters before, as there is then nobody to ask.
counts_packets() {
  local before=${SURICATA[pid]} pid=$1
  local -A PROBLEM=()
  import collect/counters-sources
  [[ -n ${SOCKET_CLIENT[$before]-} ]] || return 0
  SURICATA_SOCKET[$pid]=${SURICATA_SOCKET[$before]/\/proc\/$before\//\/proc\/$pid\/}
  fetch_reading socket && grep -qE '"(pkts|kernel_packets)": ?[1-9]' "$WORK/answer"
}
