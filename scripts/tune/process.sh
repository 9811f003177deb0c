# A variant and its Suricata, which waits on its unix socket for files to read.
import collect/counters-sources core/records tune/machine tune/sandbox

# By NAME/FIELD: records (its settings), rules, capture, filter, option; and once started, folder, threads, setup and manager.
declare -gA VARIANT=()
# By name. MEMORY_PEAK is in bytes.
declare -gA PID_OF=() FAILED=() MEMORY_PEAK=()
LAUNCHES=0
TIMER_SLACK_NS=20000000

# variant NAME [set KEY VALUE | env NAME VALUE | rules FILE | capture FILE | filter BPF | option OPTION]...
variant() {
  local name=$1 record
  shift
  VARIANT["$name/records"]=''
  while (($#)); do
    if [[ $1 == @(set|env) ]]; then
      make_record record "${@:1:3}"
      VARIANT["$name/records"]+=$record$'\n'
      shift 3
    else
      VARIANT["$name/$1"]=$2
      shift 2
    fi
  done
}

# launch NAME ARGUMENT...: starts its Suricata, in a folder of its own.
launch() {
  local name=$1 folder=$TUNE/$((++LAUNCHES)) record='' kind key value words=() environment=()
  [[ -z ${VARIANT["$name/filter"]-} ]] || make_record record set bpf-filter "${VARIANT["$name/filter"]}"
  make_open_folder "$folder"
  write_settings <<<"${VARIANT["$name/records"]}$record" >"$folder.yaml" || die "cannot write to $WORK"
  for key in "${!ITS_ENVIRONMENT[@]}"; do environment+=("$key=${ITS_ENVIRONMENT[$key]}"); done
  while IFS=$'\037' read -r kind key value; do
    [[ $kind != env ]] || environment+=("$key=$value")
  done <<<"${VARIANT["$name/records"]}"
  [[ -z ${VARIANT["$name/option"]-} ]] || words+=("${VARIANT["$name/option"]}")
  [[ ${words[*]} == --disable-detection ]] || words+=(-S "${VARIANT["$name/rules"]-$RULES}")
  [[ ${PCAP[bad_checksums]-} != yes ]] || words+=(-k none)
  (
    echo "$BASHPID" >>"$TUNE/children"
    # If memory runs out after all, the kernel must take ours.
    echo 1000 >/proc/self/oom_score_adj
    # On a file, but not live, two of its threads wake 4000 times a second. That would be a seventh of its time.
    echo "$TIMER_SLACK_NS" >/proc/self/timerslack_ns
    cd -- "$START_FOLDER" 2>/dev/null || cd / || exit
    exec "${AS_ITS_USER[@]}" env -i PATH="$PATH" "${environment[@]}" "$SURICATA_BINARY" "${CONFIG_ARGUMENTS[@]}" \
      --include "$folder.yaml" -l "$folder" "${words[@]}" "${@:2}" {LIFELINE}>&- {NAP}>&-
  ) </dev/null &>"$folder.log" &
  PID_OF[$name]=$! VARIANT["$name/folder"]=$folder
  disown
}

start_variant() { launch "$1" --runmode single --unix-socket="$TUNE/$((LAUNCHES + 1))/socket"; }

is_running() {
  local text=''
  [[ -n ${PID_OF[$1]-} ]] && read -r text 2>/dev/null <"/proc/${PID_OF[$1]}/stat"
  [[ ${text##*) } == [^ZX]" $$ "* ]]
}

# read_memory NAME: keeps its peak up to date.
read_memory() {
  local text=''
  IFS= read -r -d '' text 2>/dev/null <"/proc/${PID_OF[$1]}/status"
  [[ ! $text =~ VmHWM:[[:space:]]*([0-9]+) ]] || MEMORY_PEAK[$1]=$((BASH_REMATCH[1] << 10))
}

# A kill leaves it no time to save a dataset.
stop_variants() {
  local name
  for name; do
    [[ -n ${PID_OF[$name]-} ]] || continue
    ! is_running "$name" || { read_memory "$name" && kill -KILL "${PID_OF[$name]}"; }
  done
  for name; do
    while is_running "$name"; do nap 0.02; done
    unset "PID_OF[$name]"
  done
}

# give_up NAME WHY: without a baseline there is nothing to measure against.
give_up() {
  [[ $1 != baseline[0-9] ]] || die "with $CONFIG_FILE, Suricata $2"
  FAILED[$1]="Suricata $2"
  stop_variants "$1"
}

# still_lives NAME WHEN
still_lives() {
  local why
  [[ -n ${PID_OF[$1]-} ]] || return 1
  ! is_running "$1" || return 0
  logged_error why "${VARIANT["$1/folder"]}.log"
  give_up "$1" "ended $2${why:+: }${why:-, with no message: it crashed or was killed}"
  return 1
}

# Where memory runs short, the largest Suricata goes before the kernel has to choose.
watch_memory() {
  local spare name largest=''
  spare_memory spare
  ((spare < 0)) || return 0
  for name in "${!PID_OF[@]}"; do
    read_memory "$name"
    [[ $name == baseline[0-9] ]] || ((${MEMORY_PEAK[$name]-0} < ${MEMORY_PEAK[${largest:--}]-0})) || largest=$name
  done
  [[ -n $largest ]] || die 'memory is short: it ran out under the baseline alone' \
    'run tune on another machine with the same Suricata, and give it --config and --rules'
  give_up "$largest" 'was stopped, as memory ran short'
}

# wait_for_each TEST WHEN RESERVE NAME...: until `TEST NAME` holds for each that lives. Those for which it does not hold
# RESERVE milliseconds before the deadline are stopped, and then it fails.
wait_for_each() {
  local waiting=("${@:4}") rest name
  while true; do
    rest=()
    for name in "${waiting[@]}"; do
      ! still_lives "$name" "$2" || "$1" "$name" || rest+=("$name")
    done
    waiting=("${rest[@]}")
    ((${#waiting[@]})) || return 0
    has_time "$3" || break
    watch_memory
    nap 0.1
  done
  stop_variants "${waiting[@]}"
  return 1
}

# The socket opens after the rules are loaded.
is_ready() {
  local threads
  [[ -S ${VARIANT["$1/folder"]}/socket ]] && grep -qs 'ngine started' "${VARIANT["$1/folder"]}.log" || return 1
  threads=("/proc/${PID_OF[$1]}"/task/*)
  VARIANT["$1/threads"]=${#threads[@]}
}

# cpu_time VARIABLE NAME: milliseconds, with the threads that have ended.
cpu_time() {
  local _text='' _fields
  read -r _text 2>/dev/null <"/proc/${PID_OF[$2]}/stat"
  read -ra _fields <<<"${_text##*) }"
  printf -v "$1" %d $(((${_fields[11]-0} + ${_fields[12]-0}) * 1000 / TICKS_PER_SECOND))
}

choose_socket_client() {
  TICKS_PER_SECOND=$(getconf CLK_TCK)
  # A socket's path has at most 107 bytes.
  ((${#TUNE} < 95)) || die "the path of ${WORK%/*} is too long for a socket; set TMPDIR to a shorter one"
  for CLIENT in perl socat nc suricatasc; do
    hash "$CLIENT" 2>/dev/null && { [[ $CLIENT != perl ]] || perl -MSocket -e 1 2>/dev/null; } && return 0
  done
  die "nothing here can talk to Suricata's socket; install socat"
}

# tell NAME COMMAND [FILE FOLDER]: prints the answer. The paths are ours, and need no quoting.
tell() (
  SOCKET_QUESTION="{\"command\":\"$2\"${3:+,\"arguments\":{\"filename\":\"$3\",\"output-dir\":\"$4\"\}}}"
  # On a busy CPU a niced process may wait long for its turn.
  seconds_left SOCKET_SECONDS
  ((SOCKET_SECONDS++))
  cd -- "${VARIANT["$1/folder"]}" || exit
  if [[ $CLIENT == suricatasc ]]; then
    timeout "$SOCKET_SECONDS" suricatasc -c "${*:2}" socket
  else
    "ask_with_$CLIENT" socket
  fi 2>/dev/null </dev/null
)

# hand_files NAME...: each is told to read FOLDER.pcap, and to log to FOLDER/logs. They are told at once, since one
# that starts early would have the CPU's cache to itself.
hand_files() {
  local name folder
  local -A job=()
  for name; do
    folder=${VARIANT["$name/folder"]}
    { [[ $(tell "$name" pcap-file "$folder.pcap" "$folder/logs") == *'"OK"'* ]]; } &
    job[$name]=$!
  done
  for name; do
    wait "${job[$name]}" || ! has_time 0 || ! still_lives "$name" 'before it read the capture' || give_up "$name" 'refused the capture'
  done
}

# It opens its logs before it starts the threads for a file, so only the socket can tell that time from the end.
# It also notes the flow manager's time, which goes by the capture's clock and is no worker's.
has_read_file() {
  local threads=("/proc/${PID_OF[$1]}"/task/*) thread name spent
  for thread in "${threads[@]}"; do
    read -r name <"$thread/comm" && [[ $name == FM#* ]] && read -r spent _ <"$thread/schedstat" &&
      VARIANT["$1/manager"]=$((spent / 1000000))
  done 2>/dev/null
  ((${#threads[@]} <= ${VARIANT["$1/threads"]})) && [[ -e ${VARIANT["$1/folder"]}/logs/guard ]] &&
    [[ $(tell "$1" pcap-current) == *'"None"'* ]]
}
