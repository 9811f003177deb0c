# Everything that is read twice, a window apart. The first reading goes under commands/before/.
# counters-suricata.sh decides when the window ends, unless --window does.
import collect/counters-{suricata,logs} collect/collect collect/ports

# With no Suricata to wait for, this is long enough to see whether a port receives.
SHORTEST_WINDOW_MS=1000
# Of the threads that ran, this many are kept.
MOST_TASKS=200

collect_counters() {
  local start now perf_input='' perf_pid
  mkdir -p -- "$SNAPSHOT"/commands/{before/,}counters
  start_statistics
  start_perf
  read_tasks >"$WORK/tasks-before"
  read_logs before/
  read_clock start
  read_kernel_counters before/
  wait_out_window
  read_clock now
  read_kernel_counters ''
  manifest window_ms $((now - start))
  read_logs ''
  keep_busy_tasks
  stop_perf
  keep "$ROOT"/proc/sys/net/core/netdev_{max_backlog,budget,budget_usecs}
  finish_statistics
}

# read_clock VARIABLE: milliseconds since boot, which nobody can set back.
read_clock() {
  local _seconds
  read -r _seconds _ </proc/uptime
  printf -v "$1" %s $((10#${_seconds/./} * 10))
}

wait_out_window() {
  local elapsed=0 pause length=$((${OPTION[window]-0} * 1000))
  while
    read_clock now
    elapsed=$((now - start))
    ((elapsed < SHORTEST_WINDOW_MS || elapsed < length)) || { ((!length)) && awaiting_refresh; }
  do
    progress "Counting packets: $((elapsed / 1000))${OPTION[window]:+ of ${OPTION[window]}} s${PENDING[*]:+, waiting for Suricata to update its counters}"
    printf -v pause '%d.%03d' $((elapsed % 1000 == 0)) $(((1000 - elapsed % 1000) % 1000))
    sleep "$pause"
  done
}

# read_kernel_counters PREFIX: the same order each time, so that every counter spans the same length of time.
read_kernel_counters() {
  local folder=$SNAPSHOT/commands/$1counters name links=() threads=() ports=("${COLLECTED_PORTS[@]}")
  for name in "${ports[@]}"; do
    links+=("$name"/statistics/{rx_{packets,bytes,dropped,errors,{missed,crc,frame}_errors},tx_packets})
  done
  ((${#links[@]} == 0)) || (cd "$ROOT/sys/class/net" && exec grep -sH '' -- "${links[@]}") >"$folder/links" 2>/dev/null
  if ((${#SURICATA_PIDS[@]})); then
    (
      cd "$ROOT/proc" || exit
      for name in "${SURICATA_PIDS[@]}"; do threads+=("$name"/task/*/{stat,schedstat}); done
      exec grep -asH '' -- "${threads[@]}" </dev/null
    ) >"$folder/threads" 2>/dev/null
  fi
  SNAPSHOT=$SNAPSHOT${1:+/commands/before} keep "$ROOT"/proc/{stat,vmstat,net/softnet_stat}
  if [[ -n $1 ]]; then name=commands/before/interrupts; else name=proc/interrupts; fi
  [[ ! -r $ROOT/proc/interrupts ]] || cat -- "$ROOT/proc/interrupts" >"$SNAPSHOT/$name"
  for name in "${!SURICATA_CPU_STAT[@]}"; do
    grep -s '^nr_' -- "${SURICATA_CPU_STAT[$name]}" >"$folder/$name.cpu.stat"
  done
  for name in "${ports[@]}"; do record "$1counters/$name.ethtool" timeout 10 ethtool -S "$name"; done
}

# read_logs PREFIX
read_logs() {
  local pid
  for pid in "${SURICATA_PIDS[@]}"; do describe_logs "$pid" >"$SNAPSHOT/commands/$1counters/$pid.logs"; done
}

# Workers that wait for a CPU wait for one of these.
read_tasks() {
  ((${#SURICATA_PIDS[@]})) || return 0
  printf '%s\0' "$ROOT"/proc/[0-9]*/task/[0-9]*/stat | timeout 20 xargs -0 grep -asH '' -- 2>/dev/null
}

keep_busy_tasks() {
  [[ -s $WORK/tasks-before ]] || return 0
  read_tasks | awk -f "$SCRIPTS/collect/counters-tasks.awk" "$WORK/tasks-before" - | sort -rn |
    sed -n "1,${MOST_TASKS}p" >"$SNAPSHOT/commands/counters/tasks"
}

# perf counts until its input closes, so it ends with the audit however that ends.
start_perf() {
  local file=$SNAPSHOT/commands/counters/perf
  ((${#SURICATA_PIDS[@]})) && [[ ${COMMAND-} != @(drops|watch) ]] || return 0
  if ! hash perf 2>/dev/null; then
    echo 'perf is not installed' >"$file.error"
    return
  fi
  exec {perf_input}> >(exec timeout $((${OPTION[window]-0} + 200)) \
    perf stat --all-cpus --no-aggr -x, -e LLC-loads,LLC-load-misses --output "$file" -- cat >/dev/null 2>&1)
  perf_pid=$!
}

stop_perf() {
  [[ -n $perf_input ]] || return 0
  exec {perf_input}>&-
  wait "$perf_pid" 2>/dev/null
}
