# Two readings of each Suricata's counters, and the packets and drops that its log holds of the last day.
#
# Suricata copies its counters into a table once every stats.interval, and both the socket and the logs show
# only that table. So the first reading may be an interval old, and the window ends just after a refresh,
# which makes Suricata's span and the kernel's end together. PID.source says how it went.
import core/methods collect/counters-sources collect/counters

# Workers publish every 3 s. A refresh this far into the window holds all that happened before the audit began.
PUBLISH_MS=4000
# How late a refresh may be on a loaded machine.
LATE_MS=5000
# Nobody wants to wait for a longer interval unasked.
LONGEST_INTERVAL=60

# By process id: where it is read, what the last reading held and when it came, the refreshes seen since the
# first reading, that reading's packets, the process's start, and what was wrong.
declare -gA SOURCE=() SIGNATURE=() CHANGED_AT=() REFRESHES=() FIRST_PACKETS=() FIRST_AT=() LAST_UPTIME=()
declare -gA BORN=() PROBLEM=() OUTCOME=()
PENDING=()

start_statistics() {
  local pid state packets
  for pid in "${SURICATA_PIDS[@]}"; do
    progress "Reading Suricata's counters"
    read_process "$pid" state "BORN[$pid]"
    REFRESHES[$pid]=0
    read_clock "CHANGED_AT[$pid]"
    choose_source
    [[ -z ${SOURCE[$pid]-} || -n ${OUTCOME[$pid]-} || $state == [Tt] || -n ${OPTION[window]-} ]] ||
      ((${SURICATA_INTERVAL[$pid]-8} > LONGEST_INTERVAL)) || PENDING+=("$pid")
  done
}

# read_process PID STATE-VARIABLE START-VARIABLE: both are empty once it has gone.
read_process() {
  local _line='' _fields
  read -r _line 2>/dev/null <"$ROOT/proc/$1/stat"
  read -ra _fields <<<"${_line##*) }"
  [[ ${_fields[0]-} != [ZX] ]] || _fields=()
  printf -v "$2" %s "${_fields[0]-}"
  printf -v "$3" %s "${_fields[19]-}"
}

# The socket, else a log that is current, else one that may yet be written to, else a stale one.
choose_source() {
  local kind unwritten='' stale=''
  PROBLEM[$pid]='Suricata has no unix socket, stats.log or stats events in eve.json; enable one of them'
  [[ -n ${SURICATA_INTERVAL[$pid]-} ]] ||
    PROBLEM[$pid]="their location is in Suricata's configuration, which could not be read; run the audit as root"
  if [[ ${SURICATA_INTERVAL[$pid]-} == 0 ]]; then
    PROBLEM[$pid]="they are disabled; set 'stats.enabled: yes' in suricata.yaml and restart Suricata"
    return
  fi
  for kind in socket stats eve; do
    [[ $kind != socket || $state != [Tt] ]] || continue
    SOURCE[$pid]=$kind
    fetch_reading "$kind"
    case $? in
      0) take_reading && return ;;
      "$NOT_YET") : "${unwritten:=$kind}" ;;
      "$TOO_OLD") : "${stale:=$kind}" ;;
    esac
  done
  SOURCE[$pid]=${unwritten:-$stale}
  [[ -n $unwritten || -z $stale ]] || OUTCOME[$pid]=stale
}

# Files $WORK/reading as the first or the second. Fails if it is no newer than the last.
take_reading() {
  local lines heading signature file=counters/$pid.stats
  mapfile -t lines <"$WORK/reading"
  read -ra heading <<<"${lines[0]}"
  # The socket dates its answer by the question, so only the counters tell a refresh.
  [[ ${SOURCE[$pid]} != socket ]] || lines[0]=''
  signature=${lines[*]}
  [[ $signature != "${SIGNATURE[$pid]-}" ]] || return 1
  read_clock "CHANGED_AT[$pid]"
  # A log's first reading can be the last of an earlier run.
  if [[ -z ${SIGNATURE[$pid]-} ]] || ((10#0${heading[2]#-} < ${LAST_UPTIME[$pid]})); then
    REFRESHES[$pid]=0 FIRST_PACKETS[$pid]=${heading[4]} FIRST_AT[$pid]=${CHANGED_AT[$pid]}
    cp -- "$WORK/reading" "$SNAPSHOT/commands/before/$file"
  else
    REFRESHES[$pid]=$((${REFRESHES[$pid]} + 1))
  fi
  SIGNATURE[$pid]=$signature LAST_UPTIME[$pid]=$((10#0${heading[2]#-})) packets=${heading[4]}
  mv -f -- "$WORK/reading" "$SNAPSHOT/commands/$file"
}

# Polls each instance that is still awaited, $elapsed ms into the window.
awaiting_refresh() {
  local pid waiting=()
  for pid in "${PENDING[@]}"; do
    if ((elapsed < PUBLISH_MS - 1000)) || ! has_settled; then waiting+=("$pid"); fi
  done
  PENDING=("${waiting[@]}")
  ((${#PENDING[@]}))
}

has_settled() {
  local packets state born since interval=$((${SURICATA_INTERVAL[$pid]-8} * 1000))
  read_process "$pid" state born
  [[ $born == "${BORN[$pid]}" && $state != [Tt] ]] || return 0
  if ! poll; then
    [[ -z ${SOURCE[$pid]} ]] || ((now - ${CHANGED_AT[$pid]} > interval + LATE_MS))
    return
  fi
  # A Suricata that has only just started gives its first reading late.
  since=$((now - ${FIRST_AT[$pid]})) since=$((since < elapsed ? since : elapsed))
  ((${REFRESHES[$pid]} && since >= PUBLISH_MS)) || return 1
  # "No traffic" is said only after every packet of a whole interval has had time to show.
  [[ $packets != "${FIRST_PACKETS[$pid]}" ]] || ((since >= interval + PUBLISH_MS))
}

# Succeeds on a new reading. A socket that fails is not asked again: it serves one client at a time.
poll() {
  fetch_reading "${SOURCE[$pid]}"
  case $? in
    0) take_reading ;;
    "$NOT_YET" | "$TOO_OLD") return 1 ;;
    *)
      ((${REFRESHES[$pid]})) || OUTCOME[$pid]=silent
      [[ -n ${SIGNATURE[$pid]-} ]] && describe_source
      SOURCE[$pid]=''
      return 1
      ;;
  esac
}

finish_statistics() {
  local pid state born packets interval
  for pid in "${SURICATA_PIDS[@]}"; do
    interval=${SURICATA_INTERVAL[$pid]-8} interval=$((interval > 0 ? interval : 8))
    read_process "$pid" state born
    if [[ $born != "${BORN[$pid]}" ]]; then
      OUTCOME[$pid]=restarted
    elif [[ -n ${OPTION[window]-} && -n ${SOURCE[$pid]-} && -z ${OUTCOME[$pid]-} && $state != [Tt] ]]; then
      poll
    fi
    [[ -n ${OUTCOME[$pid]-} ]] || name_outcome
    describe_source
    note_source interval "$interval"
    note_source outcome "${OUTCOME[$pid]}"
    [[ ${OUTCOME[$pid]} != silent ]] || note_source problem "${PROBLEM[$pid]}"
    # `drops --watch` would read the log again for every round.
    [[ ${OUTCOME[$pid]} == restarted || ${COMMAND-} == watch || -z ${SIGNATURE[$pid]-} ]] || collect_history
  done
}

name_outcome() {
  local overdue=$((now - ${CHANGED_AT[$pid]} > interval * 1000 + LATE_MS))
  if [[ -z ${SIGNATURE[$pid]-} ]]; then
    OUTCOME[$pid]=silent
  elif ((${REFRESHES[$pid]} && !overdue)); then
    OUTCOME[$pid]=refreshed
  elif ((!overdue)); then
    OUTCOME[$pid]=waiting
  elif [[ ${SOURCE[$pid]} == socket ]] && ! counts_polls; then
    # Without a count of polls, as in version 6, an idle table does not change when it is refreshed.
    OUTCOME[$pid]=refreshed
  else
    OUTCOME[$pid]=stale
  fi
}

note_source() { printf '%s=%s\n' "$1" "${2//[[:cntrl:]]/?}" >>"$SNAPSHOT/commands/counters/$pid.source"; }

# The socket's readings lie a whole number of intervals apart.
describe_source() {
  local each=$((${SURICATA_INTERVAL[$pid]-8} * 1000)) intervals
  case ${SOURCE[$pid]-} in
    stats) note_source source "${SURICATA_STATS_LOG[$pid]##*/}" ;;
    eve) note_source source "${SURICATA_EVE_LOG[$pid]##*/}" ;;
    socket)
      intervals=$(((${CHANGED_AT[$pid]} - ${FIRST_AT[$pid]-0} + each / 2) / each))
      ((intervals >= ${REFRESHES[$pid]})) || intervals=${REFRESHES[$pid]}
      note_source source dump-counters
      [[ -z ${FIRST_AT[$pid]-} ]] || note_source span $(((intervals ? intervals : 1) * each / 1000))
      ;;
  esac
}

counts_polls() {
  local name
  for name in "${METHOD_NAMES[@]}"; do
    [[ -n ${METHOD["$name/polls"]-} && ${SIGNATURE[$pid]} == *"${METHOD["$name/polls"]}"* ]] && return
  done
  return 1
}
