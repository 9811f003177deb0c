# Receive packet steering. Keys: rx-N/rps_cpus (a mask), rx-N/rps_flow_cnt.
setting rps 91 live port volatile lost-in-reset

rps_describe() {
  local port=$1
  while shift && (($#)); do
    by_write "/sys/class/net/$port/queues/$1" "$2"
    shift
  done
}

rps_read() {
  local queues=/sys/class/net/$1/queues file
  if (($# == 1)); then
    # A new queue steers nothing, so only the others have something to lose.
    for file in "$ROOT$queues"/rx-*/rps_@(cpus|flow_cnt); do
      read_kernel_file "${file##*/queues/}" "${file#"$ROOT"}" && [[ ${now[-1]} == +([0,]) ]] && now=("${now[@]::${#now[@]}-2}")
    done
    return 0
  fi
  was=()
  while shift && (($#)); do
    # A queue that has gone steers nothing.
    if read_kernel_file "$1" "$queues/$1" "$2"; then was+=("${now[@]: -2}"); else now+=("$1" "$2"); fi
    shift
  done
}

rps_is_default() { [[ $2 == *([0,]) ]]; }

rps_stands_for() { is_same_mask "$@"; }
