# Runs trace/NAME.bt, if this kernel can, and reports it with trace/NAME.awk.
import core/port-names

TRACES='drops, softirq, preemption and symmetry'
# Compiling and attaching take seconds; past this, bpftrace is stuck.
STARTUP_SECONDS=120

# run_trace NAME
run_trace() {
  local name=$1 seconds=${OPTION[seconds]-10} parameters=() events
  local program=$SCRIPTS/trace/$name.bt
  [[ -n $name ]] || usage_error "name a trace: there are $TRACES"
  [[ $name == +([a-z]) && -f $program ]] || usage_error "no trace '$name': there are $TRACES"
  if [[ $name == symmetry ]]; then
    take_port
  elif [[ -n ${OPTION[interface]-}${OPTION[addresses]-} ]]; then
    usage_error "--interface and --addresses are for symmetry; $name watches the whole machine"
  fi

  hash bpftrace 2>/dev/null || die 'bpftrace is not installed; your distribution has a package of that name'
  ((EUID == 0)) || die 'tracing needs root; run it with sudo'
  require awk timeout
  find_events
  require_probes
  make_work_folder
  run_program
  EVENTS=$events PORT=${OPTION[interface]-} awk -f "$SCRIPTS/trace/maps.awk" -f "$SCRIPTS/trace/$name.awk" "$WORK/maps"
}

take_port() {
  local port=${OPTION[interface]-} cards=("$ROOT"/sys/class/net/*/device)
  [[ -n $port ]] || usage_error 'symmetry needs --interface'
  cards=("${cards[@]%/device}")
  if ! is_port_name "$port" || [[ ! -d $ROOT/sys/class/net/$port ]]; then refuse_port "$port" "${cards[@]##*/}"; fi
  parameters=("$port")
  [[ -z ${OPTION[addresses]-} ]] || parameters+=(1)
}

find_events() {
  for events in "$ROOT"/sys/kernel/{,debug/}tracing/events; do
    [[ ! -d $events ]] || return 0
  done
  die "tracefs is not mounted; 'sudo mount -t tracefs tracefs /sys/kernel/tracing' mounts it until the next boot"
}

require_probes() {
  local line
  while IFS= read -r line; do
    [[ $line =~ ^tracepoint:([a-z_]+):([a-z_]+) ]] || continue
    [[ -d $events/${BASH_REMATCH[1]}/${BASH_REMATCH[2]} ]] || die "this kernel lacks the probe ${BASH_REMATCH[0]}"
  done <"$program"
  case $name in
    drops)
      grep -q ' reason;' "$events/skb/kfree_skb/format" ||
        die "this kernel's probe skb:kfree_skb gives no reasons; Linux has them from 5.17"
      ;;
    softirq | symmetry)
      [[ -e $ROOT/sys/kernel/btf/vmlinux ]] || die 'this kernel has no BTF (CONFIG_DEBUG_INFO_BTF), which this trace needs'
      ;;
    preemption)
      printf '%s\0' "$ROOT"/proc/[0-9]*/task/*/comm | { xargs -0 grep -hs '^W#' || true; } | grep . >/dev/null ||
        die 'no Suricata worker is running: no thread has a name that starts with W#'
      ;;
  esac
}

run_program() {
  local status errors
  # Ctrl-C reaches bpftrace too, which then prints what it has.
  trap : INT
  progress "Tracing for $seconds s"
  timeout --foreground --kill-after 10 $((seconds + STARTUP_SECONDS)) \
    bpftrace "$program" "$seconds" "${parameters[@]}" >"$WORK/maps" 2>"$WORK/errors" </dev/null
  status=$?
  progress
  trap - INT
  ((status != 124)) || die "bpftrace did not end, and was stopped after $((seconds + STARTUP_SECONDS)) s"
  # A trace that never ran must not read as one that saw nothing.
  if ((status != 0)) || ! grep -q '^@seconds: [1-9]' "$WORK/maps"; then
    mapfile -t errors < <(grep -i 'error\|denied\|not permitted' "$WORK/errors" | tail -n 2)
    die "bpftrace ended before it had traced for a second, with status $status" "${errors[@]}"
  fi
}
