# Tells a snapshot from a file of statistics by its content, and reads facts from either.
# Statistics become a snapshot that holds only Suricata's counters, so the same checks judge both.
import site snapshot stats facts/machine lib/drops/funnel

HOW_TO_GET_STATISTICS="to turn statistics on, set 'stats.enabled: yes' in suricata.yaml, and under outputs enable 'stats' or add it to eve-log's types"

# open_input PATH: - is standard input, and nothing is this machine. Sets SOURCE_KIND.
open_input() {
  local start=$WORK/input-start
  SOURCE_KIND=snapshot
  if [[ -z $1 ]]; then
    SOURCE_KIND=live
    read_site ''
    import collect
    collect_snapshot
  elif [[ $1 != - && (! -r $1 || -d $1) ]] || { [[ $1 != - && -f $1 ]] && is_archive "$1"; }; then
    open_snapshot "$1"
  elif [[ $1 != - && -f $1 ]]; then
    [[ -s $1 ]] || die "$1: the file is empty" "$HOW_TO_GET_STATISTICS"
    open_statistics "$1" "$1"
  elif [[ $1 == - ]]; then
    [[ ! -t 0 ]] || die 'standard input is a terminal; pipe the statistics in, or name their file'
    open_stream 'standard input'
  else
    # shellcheck disable=SC2094  # the argument is only a label
    open_stream "$1" <"$1"
  fi
  [[ $SOURCE_KIND != statistics ]] || return 0
  [[ $SOURCE_KIND == live ]] || read_site "$1"
  read_facts
  lay_out
}

# A pipe cannot be read twice, so the part that shows what it holds is set aside.
open_stream() {
  dd bs=64k count=1 iflag=fullblock status=none >"$start" || die "$1: cannot read it"
  [[ -s $start ]] || die "$1: it is empty" "$HOW_TO_GET_STATISTICS"
  if is_archive "$start"; then
    cat -- "$start" - | head -c "${SNAPSHOT_MOST_MIB}M" >"$WORK/piped.tar"
    open_snapshot "$WORK/piped.tar"
  else
    open_statistics - "$1" < <(cat -- "$start" -)
  fi
}

# open_statistics FILE LABEL
open_statistics() {
  local counters=commands/counters/0
  SOURCE_KIND=statistics SNAPSHOT=$WORK/statistics
  [[ -z ${OPTION[interface]-} ]] || usage_error "--interface needs a sensor or a snapshot, and $2 is neither"
  read_site "$2" without-ports
  mkdir -p -- "$SNAPSHOT"/commands/{before/,}counters || die "cannot write to $WORK"
  progress "Reading ${2//[[:cntrl:]]/?}"
  read_statistics "$1" summary | summarise_runs suricata "$SNAPSHOT/$counters" >"$WORK/runs"
  progress
  [[ -s $WORK/runs ]] || die "$2: no statistics of Suricata in it, and it is not a snapshot" "$HOW_TO_GET_STATISTICS"
  read_lifetime "$SNAPSHOT/$counters"
}

# The window is the whole life of the last run that had packets: from all zeros to its last record.
read_lifetime() {
  local kind thread counter uptime whole='' counted='' ports=() port
  while IFS=$'\t' read -r kind thread counter _; do
    case $kind/$counter in
      reading/*) uptime=$counter ;;
      end/) whole=yes ;;
      value/capture.*)
        counted=yes port=${thread#*-} port=${port%~*}
        [[ $thread == *-* && $port == +([A-Za-z0-9_.:-]) ]] || continue
        has "$port" "${ports[*]}" || ports+=("$port")
        ;;
      value/decoder.pkts) : "${counted:=no}" ;;
    esac
  done <"$1.stats"
  printf 'reading\t1\t0\nend\n' >"$SNAPSHOT/commands/before/counters/0.stats"
  if [[ -n $whole ]]; then
    echo outcome=refreshed
    [[ $uptime != - ]] || echo "span=$UNKNOWN_SPAN"
  else
    printf '%s\n' outcome=silent 'problem=their only record is cut off'
    add_note 'The only record is cut off. Counters past the cut, perhaps the drops among them, are missing.'
  fi >"$1.source"
  [[ $counted != no ]] || MACHINE[other_capture]='a method that has no capture.kernel_packets'
  stand_in_for_sensor "${ports[@]:-PORT}"
}

# stand_in_for_sensor PORT...: one Suricata, of which nothing is known but its counters.
stand_in_for_sensor() {
  local port
  MACHINE[suricatas]=suricata MACHINE[captures]=$*
  set_fact SURICATA suricata pid 0
  set_fact SURICATA suricata captures "$*"
  [[ -z ${MACHINE[other_capture]-} ]] || { MACHINE[captures]='' && set --; }
  for port; do
    set_fact CAPTURE "$port" suricata suricata
    set_fact CAPTURE "$port" interface "$port"
  done
  read_facts counters
  # Sizes are not worked out from a configuration that was not seen.
  SIZING[done]=yes
}
