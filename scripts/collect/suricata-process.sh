# The threads, rings and limits of the instance $pid, into $folder.
import collect/suricata-allocator

collect_process() {
  local process=$ROOT/proc/$pid task tid tasks=() age allocator
  # Threads are numbered in order of creation, which may wrap round past the highest process id.
  for task in "$process"/task/[0-9]*; do
    tid=${task##*/}
    tasks[tid < pid ? tid + (1 << 22) : tid]=$task
  done
  age=$(PROCESS=$process FOLDER=$folder UPTIME=$ROOT/proc/uptime \
    awk -f "$SCRIPTS/collect/suricata-process.awk" "${tasks[@]}" 2>/dev/null </dev/null)
  STARTED_AT=''
  if [[ $age == +([0-9]) ]]; then
    describe uptime "$age"
    printf -v STARTED_AT '%(%s)T' -1
    STARTED_AT=$((STARTED_AT - age))
  fi
  read_allocator allocator "$pid"
  [[ -z $allocator ]] || describe allocator "$allocator"
  collect_cgroup >"$folder/cgroup"
}

# Prints "FILE VALUE" for its control group and each above it, version 1 or 2.
collect_cgroup() {
  local controllers path files top file value
  while IFS=: read -r _ controllers path; do
    case ,$controllers, in
      ,,) files=(memory.max cpu.max cpuset.cpus.effective) ;;
      *,memory,*) files=(memory.limit_in_bytes) ;;
      *,cpu,*) files=(cpu.cfs_quota_us cpu.cfs_period_us) ;;
      *,cpuset,*) files=(cpuset.effective_cpus) ;;
      *) continue ;;
    esac
    top=$ROOT/sys/fs/cgroup${controllers:+/$controllers} path=${path%/}
    [[ $path/ == /* && $path/ != */../* && -d $top$path ]] || continue
    [[ ,$controllers, != @(,,|*,cpu,*) || ! -f $top$path/cpu.stat ]] || SURICATA_CPU_STAT[$pid]=$top$path/cpu.stat
    while true; do
      for file in "${files[@]}"; do
        [[ -r $top$path/$file ]] && read -r value <"$top$path/$file" && printf '%s %s\n' "$file" "$value"
      done
      [[ -n $path ]] || break
      path=${path%/*}
    done
  done 2>/dev/null <"$ROOT/proc/$pid/cgroup"
}
