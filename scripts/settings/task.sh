# The CPUs of kernel threads whose names start with the target. Keys are process ids, all with one CPU list;
# stored for the next boot, the key is `all`.
setting task 95 live volatile this-boot

task_describe() { by_loop pid "taskset -pc % \$pid || true" "${@:2}"; }

task_write() {
  local name=$1 pid pids
  has_tool taskset || fail 'taskset is not installed' || return
  while shift && (($#)); do
    kernel_threads pids "$name" "$1"
    for pid in "${pids[@]}"; do tool taskset -pc "$2" "$pid" &>/dev/null || note_immovable "task:$pid"; done
    shift
  done
}

# One that has ended, or is bound to its CPU, is as well placed as it can be.
task_read() {
  local name=$1 pid pids status found fixed
  immovables fixed
  was=()
  while shift && (($#)); do
    kernel_threads pids "$name" "$1"
    found=$2
    for pid in "${pids[@]}"; do
      status=''
      has "task:$pid" "$fixed" || read -r -d '' status 2>/dev/null <"$ROOT/proc/$pid/status"
      [[ $status =~ Cpus_allowed_list:[[:space:]]*([0-9,-]+) ]] || continue
      was+=("$pid" "${BASH_REMATCH[1]}")
      [[ ${BASH_REMATCH[1]} == "$2" ]] || found=${BASH_REMATCH[1]}
    done
    now+=("$1" "$found")
    shift
  done
}

# kernel_threads ARRAY NAME PID|all: children of kthreadd, so that a number used again names no other program.
kernel_threads() {
  local -n _pids=$1
  local _file _files=("$ROOT/proc/$3/stat") _pid _name _parent
  [[ $3 != all ]] || _files=("$ROOT"/proc/+([0-9])/stat)
  _pids=()
  for _file in "${_files[@]}"; do
    read -r _pid _name _ _parent _ <"$_file" && [[ $_name == "($2"* && $_parent == 2 ]] && _pids+=("$_pid")
  done 2>/dev/null
  return 0
}

task_lasting() { pairs=(all "$3"); }

task_left() { left=${asked[all]-}; }
