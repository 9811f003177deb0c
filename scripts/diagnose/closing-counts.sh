# The counts that Suricata logs as it stops, as the two readings of a window that is the whole run.
import core/methods model/loss

# Fills `closed` with the ports that have them.
write_closing_counts() {
  local counters=$SNAPSHOT/commands/counters/0 port worker packets=0 drops=0 rows=()
  # A start that failed logs counts of zero.
  [[ ${LOG[state]-} != failed ]] || return 0
  for port in ${LOG[ports]-}; do
    [[ -z ${LOG["packets_$port"]-} ]] || add_closing_port
  done
  ((${#closed[@]})) || return 0
  mkdir -p -- "$SNAPSHOT"/commands/{before/,}counters || die "cannot write to $WORK"
  printf 'reading\t1\t0\nend\n' >"$SNAPSHOT/commands/before/counters/0.stats"
  add_closing_rows Total "$packets" "$drops"
  printf '%s\n' $'reading\t1\t0' "${rows[@]}" $'form\tjson' end >"$counters.stats"
  printf '%s\n' outcome=refreshed "span=${LOG[seconds]-$UNKNOWN_SPAN}" source=suricata.log >"$counters.source"
}

# A port's own line stands for its workers where the log does not list them, or not all.
add_closing_port() {
  local name=${port//[^A-Za-z0-9_.-]/-} left=${LOG["packets_$port"]} lost=${LOG["drops_$port"]-0} own=() count
  is_port_name "$name" || return 0
  closed+=("$name")
  count=$left
  for worker in ${LOG[worker_totals]-}; do
    [[ $worker == *([A-Z#0-9])-"$port"=+([0-9])/+([0-9]) ]] || continue
    own+=("$worker") worker=${worker##*=} count=$((count - ${worker%/*}))
  done
  ((count == 0)) || own=("all-=$left/$lost")
  for worker in "${own[@]}"; do
    count=${worker##*=}
    add_closing_rows "${worker%%-*}-$name" "${count%/*}" "${count#*/}"
  done
  packets=$((packets + left)) drops=$((drops + lost))
}

# add_closing_rows THREAD PACKETS DROPS
add_closing_rows() {
  local offered=$2
  [[ ${METHOD["$CAPTURE_METHOD/sum"]-} != apart ]] && (($3 <= $2)) || offered=$(($2 + $3))
  rows+=($'value\t'"$1"$'\tcapture.kernel_packets\t'"$offered" $'value\t'"$1"$'\tcapture.kernel_drops\t'"$3")
}
