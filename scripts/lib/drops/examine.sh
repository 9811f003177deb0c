# From a sensor, a snapshot or a file of statistics to the JSON document of `suritune drops`.
import snapshot facts judge layout causes lib/drops/input lib/drops/funnel lib/drops/diagnose

# examine_loss INPUT FILE: no input is this machine. Leaves the facts read.
examine_loss() {
  open_input "$1"
  note_site_settings
  {
    print_record source "$SOURCE_KIND" "${1//[[:cntrl:]]/?}"
    print_machine host time window_ms packets_per_second bits_per_second
    print_runs
    print_funnel
    print_diagnosis
  } >"$WORK/drops-records"
  render drops --raw-input --slurp <"$WORK/drops-records" >"$2" || die "cannot write the results to $WORK"
}

# A sensor's log ends near its window, and the window's own readings carry it on.
print_runs() {
  local instance file
  if [[ $SOURCE_KIND == statistics ]]; then
    cat -- "$WORK/runs"
    return
  fi
  for instance in ${MACHINE[suricatas]-}; do
    use_suricata "$instance"
    [[ ${SURICATA[pid]-} == +([0-9]) ]] || continue
    for file in "$SNAPSHOT"/commands/{counters/"${SURICATA[pid]}".history,{before/,}counters/"${SURICATA[pid]}".stats}; do
      [[ -f $file ]] || continue
      [[ $file == *.history ]] || printf '\nwindow\n'
      cat -- "$file"
    done | summarise_runs "$instance"
  done
}

# summarise_runs INSTANCE [DIAGNOSED]: a filter from readings to records; runs.awk describes it.
summarise_runs() {
  INSTANCE=$1 DIAGNOSED=${2-} LOSS_LIMIT=$LOSS_LIMIT FEWEST_EVENTS=$FEWEST_EVENTS \
    awk -f "$SCRIPTS/lib/stats/digits.awk" -f "$SCRIPTS/lib/drops/runs.awk" -f "$SCRIPTS/lib/drops/spikes.awk"
}

# jq rounds past 2^53, so the document holds such a count as a string until it is printed.
print_json() { sed -E 's/^( *"(packets|drops|packets_in|lost)": )"([0-9]+)"/\1\3/' -- "$1"; }
