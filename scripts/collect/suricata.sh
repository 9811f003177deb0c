# Every Suricata that captures in this network namespace, under commands/suricata/PID/.
#
# For later stages:
#   CAPTURE_INTERFACES    the ports that they read, and those that they copy to
#   SURICATA_PIDS         the instances
# and by process id, each absent where there is none, with paths that we can open:
#   SURICATA_SOCKET       its unix socket
#   SURICATA_STATS_LOG    stats.log
#   SURICATA_EVE_LOG      the EVE file that holds its statistics
#   SURICATA_INTERVAL     seconds between two refreshes of its counters; 0 where statistics are off
#   SURICATA_CPU_STAT     its control group's cpu.stat
import collect/instance collect/rules collect/suricata-{arguments,config,memcaps,process} parse/suricata
import_methods collect

# User ids from here on belong to people.
FIRST_PERSON=1000

CAPTURE_INTERFACES=() SURICATA_PIDS=()
declare -gA SURICATA_SOCKET=() SURICATA_STATS_LOG=() SURICATA_EVE_LOG=() SURICATA_INTERVAL=() SURICATA_CPU_STAT=()

collect_suricata() {
  local pid method folder=$SNAPSHOT/commands/suricata
  find_suricatas
  mkdir -p -- "$folder" "${SURICATA_PIDS[@]/#/$folder/}"
  printf '%s\n' "${SURICATA_PIDS[@]}" >"$folder/instances"
  ((${#OTHER_SURICATAS[@]} == 0)) || printf '%s\n' "${OTHER_SURICATAS[@]}" >"$folder/others"
  [[ -z ${ENTERED_BY-} ]] || printf '%s\n' "$ENTERED_BY" >"$folder/namespace"
  [[ -n $ROOT || -e /proc/1/comm ]] || echo hidepid >"$folder/hidden"
  for pid in "${SURICATA_PIDS[@]}"; do
    folder=$SNAPSHOT/commands/suricata/$pid
    read_arguments "$pid"
    describe_launch
    collect_process
    collect_config
  done
  # Only now is it known whose each socket is.
  for pid in "${SURICATA_PIDS[@]}"; do folder=$SNAPSHOT/commands/suricata/$pid collect_memcaps; done
  for method in "${METHOD_NAMES[@]}"; do call_hook "$method" collect; done
  list_capture_interfaces
}

# Fills SURICATA_PIDS, and OTHER_SURICATAS with "WHY PID" for those that are not audited.
find_suricatas() {
  local name names=("$ROOT"/proc/+([0-9])/comm) pid found=() launchers=' '
  SURICATA_PIDS=() OTHER_SURICATAS=()
  ((${#names[@]})) || return 0
  mapfile -t names < <(grep -lsxF Suricata-Main -- "${names[@]}")
  for name in "${names[@]}"; do
    pid=${name%/comm} pid=${pid##*/}
    read_arguments "$pid" || continue
    read_credentials "$pid" || continue
    # With -D, the first process waits until its child captures.
    launchers+="${CREDENTIAL[parent]-} "
    if ! shares_our_network "$pid"; then
      found[pid]=elsewhere
    elif can_capture "$pid"; then
      found[pid]=here
    else
      found[pid]=powerless
    fi
  done
  for pid in "${!found[@]}"; do
    [[ $launchers != *" $pid "* ]] || continue
    if [[ ${found[pid]} == here ]]; then SURICATA_PIDS+=("$pid"); else OTHER_SURICATAS+=("${found[pid]} $pid"); fi
  done
}

# Each network namespace has a file of its own here, which any user may look at.
shares_our_network() { [[ ! -e $ROOT/proc/self/net/dev || $ROOT/proc/$1/net/dev -ef $ROOT/proc/self/net/dev ]]; }

# can_capture PID: the kernel's methods need a capability, and one from a user namespace that anyone can make
# has no power over the machine's ports. Methods that bypass the kernel need only a service's account.
can_capture() {
  if in_other_namespace "$1" user && [[ $ROOT/proc/$1/net/dev -ef $ROOT/proc/1/net/dev ]]; then return 1; fi
  has_capability net_raw || has_capability net_admin ||
    { [[ ${METHOD["${METHOD_CALLED[${LAUNCH[method]}]-}/kernel"]-} != yes ]] && ((CREDENTIAL[uid] < FIRST_PERSON)); }
}

# describe KEY VALUE: a line about the instance at hand.
describe() { printf '%s=%s\n' "$1" "${2//[[:cntrl:]]/?}" >>"$folder/process"; }

# The command line itself may hold a filter or a password, so only what it means is kept.
describe_launch() {
  local key words word
  for key in method runmode filter detection; do
    [[ -z ${LAUNCH[$key]-} ]] || describe "$key" "${LAUNCH[$key]}"
  done
  read -ra words <<<"${LAUNCH[interfaces]-}"
  for word in "${words[@]}"; do describe interface "$word"; done
  for word in "${LAUNCH_SETS[@]}"; do
    [[ ! $word =~ ^\ *([A-Za-z0-9_.-]+)\ *= ]] || describe override "${BASH_REMATCH[1]}"
  done
}

# The parser already weighs arguments, configuration, threads and sockets against each other.
list_capture_interfaces() {
  local table key value
  ((${#SURICATA_PIDS[@]})) || return 0
  while IFS=$'\t' read -r table _ key value; do
    [[ $table == CAPTURE && " ${CAPTURE_INTERFACES[*]} " != *" $value "* ]] && CAPTURE_INTERFACES+=("$value")
  done < <(parse_suricatas | grep -E $'\t(interface|copy_iface)\t')
  return 0
}
