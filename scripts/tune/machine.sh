# What tune may take of this machine: time, CPUs and memory.
import core/cpus core/words

# Batches on more cores than this would only compete for the memory bus.
MOST_LANES=4
# Memory that stays free: this much, or a twentieth of RAM.
LEAST_RESERVE=$((512 << 20))

# clock VARIABLE: milliseconds that only go forward.
clock() {
  local _up
  read -r _up _ </proc/uptime
  printf -v "$1" %d $((10#${_up/./} * 10))
}

# start_clock BUDGET: DEADLINE is when the work at hand must end. LAST_DEADLINE leaves time for the report.
start_clock() {
  clock STARTED
  LAST_DEADLINE=$((STARTED + $1 * 990 - 2000)) DEADLINE=$LAST_DEADLINE
}

# allow_share PERCENT: of the time that is left, for the next piece of work.
allow_share() {
  local now
  clock now
  DEADLINE=$((now + (LAST_DEADLINE - now) * $1 / 100))
}

# has_time MILLISECONDS
has_time() {
  local now
  clock now
  ((now + $1 < DEADLINE))
}

seconds_left() {
  local _now
  clock _now
  printf -v "$1" %d $((_now < DEADLINE ? (DEADLINE - _now) / 1000 : 0))
}

# tune_progress TEXT: half an hour of silence looks like a hang, so a log gets these lines too.
tune_progress() {
  local now line
  clock now
  now=$(((now - STARTED) / 1000))
  printf -v line '%d:%02d  %s' $((now / 60)) $((now % 60)) "$1"
  note "$line"
}

# choose_cpus PID...: keeps this process and its children off the cores of those Suricatas' workers.
# Sets FREE_CPUS, and LANES with one CPU of each core on which a batch may run.
choose_cpus() {
  local allowed isolated='' taken='' unpinned='' pid cpu cores rest
  allowed_cpus allowed "$ROOT/proc/self"
  read -r isolated 2>/dev/null <"$ROOT/sys/devices/system/cpu/isolated"
  for pid; do add_workers "$pid"; done
  (($# == 0)) || taken+=" $isolated"
  whole_cores cores "$taken"
  cpus_without FREE_CPUS "$allowed" "$cores"
  if [[ -z $FREE_CPUS ]]; then
    cpus_ranges cores "$cores"
    die "the running Suricata's workers have every core that tune may use (CPUs $cores)" \
      'run tune on another machine with the same Suricata, and give it --config and --rules'
  fi
  LANES=() rest=$FREE_CPUS
  while [[ -n $rest ]] && ((${#LANES[@]} < MOST_LANES)); do
    cpu=${rest##* }
    LANES+=("$cpu")
    whole_cores cores "$cpu"
    cpus_without rest "$rest" "$cores"
  done
  if [[ -n $unpinned ]]; then
    cores=$(((${#LANES[@]} + 1) / 2))
    LANES=("${LANES[@]::cores}") FREE_CPUS=${LANES[*]}
    tune_note "The running Suricata's workers are not pinned, so tune could not avoid them. It ran at the lowest priority."
  fi
  taskset -pc "${FREE_CPUS// /,}" $$ >/dev/null || die "cannot move to CPUs $FREE_CPUS"
  (($# == 0)) || renice -n 19 -p $$ >/dev/null
}

# allowed_cpus VARIABLE FOLDER-IN-PROC
allowed_cpus() {
  local _status=''
  IFS= read -r -d '' _status 2>/dev/null <"$2/status"
  [[ $_status =~ Cpus_allowed_list:[[:space:]]*([0-9,-]+) ]] && cpus_union "$1" "${BASH_REMATCH[1]}"
}

add_workers() {
  local task name cpus others online=$allowed
  read -r online 2>/dev/null <"$ROOT/sys/devices/system/cpu/online"
  for task in "$ROOT/proc/$1"/task/*; do
    { read -r name 2>/dev/null <"$task/comm" && [[ $name == @(W|RX|TX)[#-]* ]] && allowed_cpus cpus "$task"; } || continue
    cpus_without others "$online" "$cpus" "$isolated"
    # A worker that may run anywhere has no core of its own.
    if [[ -z $others && $cpus == *' '* ]]; then unpinned=yes; else taken+=" $cpus"; fi
  done
}

# whole_cores VARIABLE LIST: those CPUs and their siblings.
whole_cores() {
  local _cpus _cpu _siblings _all=()
  cpus_union _cpus "$2"
  for _cpu in $_cpus; do
    read -r _siblings 2>/dev/null <"$ROOT/sys/devices/system/cpu/cpu$_cpu/topology/thread_siblings_list" && _all+=("$_siblings")
  done
  cpus_union "$1" "$_cpus" "${_all[@]}"
}

# spare_memory VARIABLE: the bytes that can be taken before the reserve is touched. It may be negative.
spare_memory() {
  local _text='' _total=0 _free=0 _group _limit
  IFS= read -r -d '' _text <"$ROOT/proc/meminfo"
  [[ ! $_text =~ MemTotal:\ *([0-9]+) ]] || _total=$((BASH_REMATCH[1] << 10))
  [[ ! $_text =~ MemAvailable:\ *([0-9]+) ]] || _free=$((BASH_REMATCH[1] << 10))
  # A container or a unit may have less than the machine.
  IFS= read -r -d '' _text 2>/dev/null <"$ROOT/proc/self/cgroup"
  [[ $'\n'$_text =~ $'\n'0::([^$'\n']*) ]] && _group=${BASH_REMATCH[1]%/}/ || _group=''
  while [[ -n $_group ]]; do
    _group=${_group%/*}
    { read -r _limit 2>/dev/null <"$ROOT/sys/fs/cgroup$_group/memory.max" && [[ $_limit == +([0-9]) ]]; } || continue
    IFS= read -r -d '' _text 2>/dev/null <"$ROOT/sys/fs/cgroup$_group/memory.stat"
    [[ ! $_text =~ ^anon\ ([0-9]+) ]] || ((_limit - BASH_REMATCH[1] >= _free)) ||
      _free=$((_limit - BASH_REMATCH[1])) _total=$_limit
  done
  printf -v "$1" %d $((_free - (_total / 20 > LEAST_RESERVE ? _total / 20 : LEAST_RESERVE)))
}

# refuse_for_memory BYTES-NEEDED BYTES-SPARE
refuse_for_memory() {
  local needed spare
  show_bytes needed "$1"
  show_bytes spare $(($2 > 0 ? $2 : 0))
  die "memory is short: two Suricatas with these rules need about $needed, and only $spare can be spared" \
    'run tune on another machine with the same Suricata, and give it --config and --rules'
}

cpu_model() {
  local _text=''
  IFS= read -r -d '' -n 4096 _text 2>/dev/null <"$ROOT/proc/cpuinfo"
  [[ $_text =~ model\ name[[:blank:]]*:\ ([^$'\n']*) ]] && printf -v "$1" %s "${BASH_REMATCH[1]}" || printf -v "$1" ''
}
