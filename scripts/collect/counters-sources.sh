# One reading of the instance $pid, from its socket or the end of a log, into $WORK/reading.
import collect/instance parse/stats collect/counters-suricata collect/suricata

# How a fetch can fail, other than for good: nothing has been written in this run; nothing lately.
NOT_YET=3
TOO_OLD=4

STATS_EVENT='"event_type": ?"stats"'

SOCKET_SECONDS=5
# How much of a log's end is read: a day of a stock stats.log, but perhaps only seconds of a busy eve.json.
TAIL_BYTES=$((128 << 20))
LOG_SECONDS=10
# A day of stock intervals.
MOST_INTERVALS=10800

declare -gA SOCKET_CLIENT=()
COUNTING_SINCE=$SECONDS

# fetch_reading socket|stats|eve
fetch_reading() {
  case $1 in
    socket) [[ -n ${SURICATA_SOCKET[$pid]-} ]] && read_socket ;;
    stats) [[ -n ${SURICATA_STATS_LOG[$pid]-} ]] && read_log stats "${SURICATA_STATS_LOG[$pid]}" ;;
    eve) [[ -n ${SURICATA_EVE_LOG[$pid]-} ]] && read_log eve "${SURICATA_EVE_LOG[$pid]}" ;;
  esac
}

read_socket() { try_clients takes_reading; }

takes_reading() {
  if parse_statistics threads last <"$WORK/answer" >"$WORK/reading" 2>/dev/null && is_whole; then
    SOCKET_CLIENT[$pid]=$client
  elif grep -qs 'not yet' "$WORK/answer"; then
    PROBLEM[$pid]='Suricata has just started; run the audit again in a minute'
    return "$NOT_YET"
  else
    return 1
  fi
}

# try_clients TEST...: asks with each client in turn, into $WORK/answer, for as long as the test ends with status 1.
try_clients() {
  local client status
  if [[ ! -w ${SURICATA_SOCKET[$pid]} ]]; then
    PROBLEM[$pid]="this user may not open Suricata's unix socket; run the audit with sudo"
    return 1
  fi
  # A link spares the clients a path that is too long for a socket, or that holds their own punctuation.
  [[ -L $WORK/socket.$pid ]] || ln -s -- "${SURICATA_SOCKET[$pid]}" "$WORK/socket.$pid"
  PROBLEM[$pid]="no installed program can connect to Suricata's unix socket; install socat, or enable stats.log"
  for client in ${SOCKET_CLIENT[$pid]-perl socat nc suricatasc container}; do
    [[ $client == container ]] || hash "$client" 2>/dev/null || continue
    (cd "$WORK" && "ask_with_$client" "socket.$pid") >"$WORK/answer" 2>/dev/null </dev/null
    status=$?
    if ((status == 124 || status == 137)); then
      PROBLEM[$pid]="Suricata's unix socket did not answer within $SOCKET_SECONDS s, so Suricata is reloading its rules or hangs"
      return 1
    fi
    "$@"
    status=$?
    ((status == 1)) || return "$status"
  done
  return 1
}

is_whole() {
  local lines
  mapfile -t lines <"$WORK/reading"
  [[ ${#lines[@]} != 0 && ${lines[-1]} == end ]]
}

# Suricata serves nobody else until a new client has said its version, and wants that in a packet of its own.
SOCKET_HELLO='{"version":"0.2"}'
SOCKET_COMMAND=dump-counters
SOCKET_QUESTION='{"command":"dump-counters"}'

# ask_socket COMMAND [NAME VALUE]...: its answer to another command, into $WORK/answer. The values are plain words.
ask_socket() {
  local SOCKET_COMMAND=$1 SOCKET_QUESTION="{\"command\":\"$1\"" arguments=''
  while shift && (($#)); do
    SOCKET_COMMAND+=" $2" arguments+=",\"$1\":\"$2\""
    shift
  done
  [[ -z $arguments ]] || SOCKET_QUESTION+=",\"arguments\":{${arguments#,}}"
  SOCKET_QUESTION+='}'
  [[ -n ${SURICATA_SOCKET[$pid]-} ]] && try_clients grep -qs '"return"' "$WORK/answer"
}

ask_with_perl() {
  # shellcheck disable=SC2016  # perl's variables
  env -u PERL5OPT -u PERL5LIB timeout "$SOCKET_SECONDS" perl -MSocket -e '
    socket(my $s, PF_UNIX, SOCK_STREAM, 0) or exit 1;
    connect($s, sockaddr_un(shift)) or exit 1;
    for (@ARGV) { syswrite($s, "$_\n"); $answer = <$s> // exit 1 }
    print $answer' "$1" "$SOCKET_HELLO" "$SOCKET_QUESTION"
}

ask_with_socat() { converse socat - "UNIX-CONNECT:$1"; }

# OpenBSD's netcat needs -N to pass on the end of its input, and nmap's does not know it.
ask_with_nc() {
  if [[ $(nc -h 2>&1) == *[[:space:]]-N[[:space:]]* ]]; then converse nc -N -U "$1"; else converse nc -U "$1"; fi
}

# converse COMMAND...: through a program that joins its input and output to the socket.
converse() {
  [[ -p questions ]] || mkfifo questions
  # shellcheck disable=SC2094  # it is a pipe
  timeout "$SOCKET_SECONDS" "$@" <questions | {
    echo "$SOCKET_HELLO" >&3 && read -r _ && echo "$SOCKET_QUESTION" >&3 && head -n 1
  } 3>questions
  return "${PIPESTATUS[0]}"
}

ask_with_suricatasc() { timeout "$SOCKET_SECONDS" suricatasc -c "$SOCKET_COMMAND" "$1"; }

# A container's program gets no more power than its Suricata has.
ask_with_container() {
  local confine=()
  ((EUID == 0)) && in_container "$pid" && read_credentials "$pid" && cd "$ROOT/proc/$pid/root" || return 1
  choose_confinement
  ulimit -f 65536
  env -i PATH=/usr/local/bin:/usr/bin:/bin:/opt/suricata/bin setsid --wait timeout --signal=KILL "$SOCKET_SECONDS" \
    setpriv --no-new-privs "${confine[@]}" \
    suricatasc -c "$SOCKET_COMMAND" "${SURICATA_SOCKET[$pid]#"$ROOT/proc/$pid/root"}"
}

# read_log stats|eve FILE: backwards from its end. The last record may be half written, so two are taken.
read_log() {
  local heading written today age line
  if [[ ! -r $2 ]]; then
    PROBLEM[$pid]="this user may not read Suricata's $1 log; run the audit with sudo"
    return 1
  fi
  PROBLEM[$pid]="the end of the $1 log has no statistics from this run; if Suricata has just started, run the audit again in a minute"
  timeout "$LOG_SECONDS" tac -- "$2" 2>/dev/null | head -c "$TAIL_BYTES" 2>/dev/null | last_records "$1" | tac |
    parse_statistics threads last >"$WORK/reading" 2>/dev/null
  is_whole || return "$NOT_YET"
  read -ra heading <"$WORK/reading"
  # stats.log gives the time in Suricata's zone, which need not be ours.
  if [[ $1 == stats ]]; then written=$(stat --format=%Y -- "$2"); else written=$(date -d "${heading[3]}" +%s); fi 2>/dev/null
  [[ $written == +([0-9]) ]] || return "$NOT_YET"
  printf -v today '%(%s)T' -1
  age=$((today - written))
  while read -r line; do
    [[ $line != uptime=+([0-9]) ]] || ((age <= ${line#*=} + SECONDS - COUNTING_SINCE)) || return "$NOT_YET"
  done 2>/dev/null <"$SNAPSHOT/commands/suricata/$pid/process"
  ((age <= 2 * ${SURICATA_INTERVAL[$pid]-8} + 5)) || return "$TOO_OLD"
}

last_records() {
  if [[ $1 == eve ]]; then grep -aE -m 2 "$STATS_EVENT"; else awk '{ print } /^Date: / && ++dates == 2 { exit }'; fi
}

# From the first log that is current, only each interval's packets and drops are kept.
collect_history() {
  local kind file pattern
  for kind in stats eve; do
    fetch_reading "$kind" || continue
    file=${SURICATA_EVE_LOG[$pid]-} pattern=$STATS_EVENT
    # flow.memuse is never zero, so even a block without packets keeps a row.
    [[ $kind == eve ]] || file=${SURICATA_STATS_LOG[$pid]} pattern='^(Date:|capture\.kernel_(packets|drops)|flow\.memuse) '
    progress "Reading the last day of ${file##*/}"
    timeout "$LOG_SECONDS" tail -c "$TAIL_BYTES" -- "$file" 2>/dev/null | grep -aE "$pattern" |
      parse_statistics none 2>/dev/null | tail -n "$MOST_INTERVALS" >"$SNAPSHOT/commands/counters/$pid.history"
    return
  done
}
