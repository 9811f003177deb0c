# Turns a file of statistics into a snapshot that holds only Suricata's counters, so that the same checks judge
# both. The window is the stretch that window.awk chooses. $WORK/runs gets the records of runs.awk, and these:
#   flaw KIND [TEXT]             what is wrong with the file; diagnose/verdict.jq lists the kinds
#   lifetime ...                 as the funnel's `part`, over the whole run
import core/methods core/port-names audit/site parse/stats facts/machine model/funnel diagnose/method diagnose/closing-counts model/memory/sizing

HOW_TO_GET_STATISTICS="to turn statistics on, set 'stats.enabled: yes' in suricata.yaml, and under outputs enable 'stats' or add it to eve-log's types"
# A day of stock intervals.
HISTORY_READINGS=10800

# open_statistics FILE LABEL
open_statistics() {
  local problem
  try_statistics "$@" && return
  [[ -z $problem ]] || die "$2: $problem"
  die "$2: no statistics of Suricata in it, and it is not a snapshot" "$HOW_TO_GET_STATISTICS"
}

# As open_statistics, but fails where the file holds none. Sets `problem`.
try_statistics() {
  local index=$WORK/index key value
  local -A remark=()
  SOURCE_KIND=statistics SNAPSHOT=$WORK/statistics
  [[ -z ${OPTION[interface]-} ]] || usage_error "--interface needs a sensor or a snapshot, and $2 is neither"
  read_site "$2" without-ports
  mkdir -p -- "$index" "$SNAPSHOT"/commands/{before/,}counters || die "cannot write to $WORK"
  progress "Reading $2"
  index_statistics "$1" "$index"
  progress
  input_problem problem || problem=''
  [[ -s $index/readings ]] || { rm -rf -- "$index" "$SNAPSHOT"/commands/{before/,}counters && return 1; }
  while IFS='=' read -r key value; do remark[$key]=${value//[[:cntrl:]]/?}; done <"$index/remarks"
  find_counted_method "$index"
  {
    summarise_runs suricata "$index/window" <"$index/readings"
    [[ -z $problem ]] || print_record flaw damaged "$problem"
    [[ ${remark[cut]-} != end || -n $problem ]] || print_record flaw cut
    [[ -z ${remark[drops]-} ]] || print_record flaw no-drops
    [[ -z ${remark[error]-} ]] || print_record flaw error "${remark[error]}"
    read_window
  } >"$WORK/runs"
  return 0
}

read_window() {
  local after=$SNAPSHOT/commands/counters/0 before=$SNAPSHOT/commands/before/counters/0 run others first last
  local decoded='' closed='' ports=()
  { read -r run others && read -ra first && read -ra last; } <"$index/window"
  write_readings
  look_over_reading <"$after.stats"
  if [[ ${remark[cut]-} == all ]]; then
    printf '%s\n' outcome=silent 'problem=their only record is truncated'
    add_note 'The only record is truncated. Counters after that point, perhaps the drops among them, are missing.'
  else
    echo outcome=refreshed
    [[ ${last[1]} != - ]] || echo "span=$UNKNOWN_SPAN"
  fi >"$after.source"
  # Among several blocks, the reader knows a short one by the others.
  [[ -z ${remark[table]-} || -n $closed ]] || (($(grep -c $'^reading\t'"$run"$'\t' "$index/readings") > 1)) ||
    print_record flaw open-ended
  # stats.log leaves zeros out, so a whole block without packets counted none.
  if [[ ${last[2]} == - && (-n $decoded || -z ${remark[table]-} || -z $closed) ]]; then
    MACHINE[other_capture]="${METHOD["$CAPTURE_METHOD/title"]-a method}${CAPTURE_METHOD:+,} whose packets and drops are not in these statistics"
  fi
  # A log shipper may well join the events of several sensors.
  [[ -z ${remark[table]-} || $others == 0 ]] || MACHINE[log_writers]=$((others + 1))
  awk -F '\t' -v run="$run" -v others="$others" '$2 == run || $2 < run + 0 && !others' "$index/readings" |
    tail -n "$HISTORY_READINGS" | cut -f 1-8 >"$after.history"
  [[ ${first[0]} == 0 ]] || (print_lifetime)
  stand_in_for_sensor "${ports[@]}"
}

# Where one end was not kept whole, neither has more than the capture's counts.
write_readings() {
  local values=("$index/values".{first,last})
  : >"${values[0]}"
  if ! indexed_values "$index" "${last[0]}" >"${values[1]}" ||
    { [[ ${first[0]} != 0 ]] && ! indexed_values "$index" "${first[0]}" >"${values[0]}"; }; then
    [[ ${last[2]}/${last[3]} == @(-|0)/0 || ${remark[cut]-} == all ]] || print_record flaw capture-only
    values=(/dev/null /dev/null)
  fi
  print_reading "${first[@]}" <"${values[0]}" >"$before.stats"
  print_reading "${last[@]}" <"${values[1]}" >"$after.stats"
}

# print_reading RECORD UPTIME PACKETS DROPS: a filter on its values. These sums are the run's, which a wrap does not spoil.
print_reading() {
  printf 'reading\t1\t%s\n' "$2"
  sed -E '/^value\tTotal\tcapture\.kernel_(packets|drops)\t[1-9]/d'
  [[ $3 == @(-|0) ]] || printf 'value\tTotal\tcapture.kernel_packets\t%s\n' "$3"
  [[ $4 == 0 ]] || printf 'value\tTotal\tcapture.kernel_drops\t%s\n' "$4"
  [[ -n ${remark[table]-} || $1 == 0 || ${values[0]} == /dev/null ]] || printf 'form\tjson\n'
  [[ ${remark[cut]-} == all ]] || echo end
}

look_over_reading() {
  local thread counter value port
  while IFS=$'\t' read -r _ thread counter value; do
    case $counter in
      decoder.pkts) decoded=${value#0} ;;
      *.memuse) closed=yes ;;
    esac
    port=${thread#*-} port=${port%~*}
    [[ $counter == capture.* && $thread == *-* ]] || continue
    ! is_port_name "${port//:/-}" || has "$port" "${ports[*]}" || ports+=("$port")
  done
  # Its threads do not show which port lost what.
  [[ ${METHOD["$CAPTURE_METHOD/sum"]-} != port ]] || ports=()
}

print_lifetime() {
  cp -R -- "$SNAPSHOT" "$index/lifetime" && SNAPSHOT=$index/lifetime || return
  printf 'reading\t1\t0\nend\n' >"$SNAPSHOT/commands/before/counters/0.stats"
  stand_in_for_sensor "${ports[@]}"
  print_funnel | sed -n 's/^part/lifetime/p'
}

# stand_in_for_sensor PORT...: one Suricata, of which nothing is known but what the files show. Its ports are those
# that the statistics or other parts of a paste name, or else those of its configuration.
stand_in_for_sensor() {
  local port uncounted=${MACHINE[other_capture]-} named=() later=(counters loss) stages=${FACT_STAGES[*]#*/}
  if [[ -d $SNAPSHOT/pasted ]]; then
    # The log was read first, for the capture method.
    stages=${stages/ log / }
    read -ra later <<<"${stages#* suricata }"
    # shellcheck disable=SC2086  # words
    derive_facts ${stages%% suricata *} suricata
    [[ $# != 0 || ! -f $SNAPSHOT/pasted/ports ]] || mapfile -t -n 64 named <"$SNAPSHOT/pasted/ports"
    for port in "${named[@]}"; do ! is_port_name "$port" || has "$port" "$*" || set -- "$@" "$port"; done
    read -ra named <<<"${MACHINE[captures]-}"
    # Counts of packets are judged, whichever method the configuration suggests.
    [[ -n $uncounted || ! -f $SNAPSHOT/commands/counters/0.stats ]] || unset 'MACHINE[other_capture]'
  fi
  (($#)) || set -- "${named[@]:-PORT}"
  MACHINE[suricatas]=suricata MACHINE[captures]=$*
  set_fact SURICATA suricata pid 0
  [[ -z $CAPTURE_METHOD ]] || set_fact SURICATA suricata method "${METHOD["$CAPTURE_METHOD/title"]}"
  set_fact SURICATA suricata captures "$*"
  [[ -z ${MACHINE[other_capture]-} ]] || { MACHINE[captures]='' && set --; }
  for port; do
    set_fact CAPTURE "$port" suricata suricata
    set_fact CAPTURE "$port" interface "$port"
    [[ -z $CAPTURE_METHOD ]] || set_fact CAPTURE "$port" method "$CAPTURE_METHOD"
  done
  read_facts "${later[@]}"
  # Sizes are not worked out from a configuration that was not seen.
  SIZING[done]=yes
}
