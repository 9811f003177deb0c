# From a sensor, a snapshot or a file of statistics to the JSON document of `suritune drops`.
import collect/snapshot facts/store audit/judge model/layout causes/shared/run diagnose/input model/funnel
import diagnose/diagnose

# examine_loss INPUT FILE: no input is this machine. Leaves the facts read.
examine_loss() {
  open_input "$1"
  judge_loss "$@"
}

# judge_loss NAME FILE: the same, from facts that are read.
judge_loss() {
  note_site_settings
  {
    print_record source "$SOURCE_KIND" "${1//[[:cntrl:]]/?}"
    print_machine host time window_ms packets_per_second bits_per_second
    print_record limits "$LOSS_LIMIT" "$ENOUGH_PACKETS" "$FEWEST_EVENTS"
    print_runs >"$WORK/all-runs"
    cat -- "$WORK/all-runs"
    find_period <"$WORK/all-runs"
    print_method
    print_funnel
    print_diagnosis
  } >"$WORK/drops-records"
  render diagnose/drops --raw-input --slurp <"$WORK/drops-records" >"$2" || die "cannot write the results to $WORK"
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
      read_utf8 "$file"
    done | summarise_runs "$instance"
  done
}

# Sets SPIKES and SPIKE_PERIOD, from the records of the last run that counted packets.
find_period() {
  local kind count period packets
  while IFS=$'\037' read -r kind count period _ _ _ packets _; do
    case $kind in
      run) [[ $packets == 0 ]] || SPIKES='' ;;
      spikes) [[ -n ${SPIKES-} ]] || SPIKES=$count SPIKE_PERIOD=$period ;;
    esac
  done
}

# summarise_runs INSTANCE [WINDOW-FILE]: a filter from readings to records; runs.awk describes it.
summarise_runs() {
  INSTANCE=$1 WINDOW_FILE=${2-} LOSS_LIMIT=$LOSS_LIMIT FEWEST_EVENTS=$FEWEST_EVENTS ENOUGH_PACKETS=$ENOUGH_PACKETS \
    awk -f "$SCRIPTS/core/digits.awk" -f "$SCRIPTS/core/shares.awk" -f "$SCRIPTS/model/runs.awk" \
    -f "$SCRIPTS/model/spikes.awk" -f "$SCRIPTS/model/window.awk"
}

# answer_status FILE: the exit status that goes with a document of `drops` or `compare`.
answer_status() {
  ! has_failed "$1" || return 1
  ! grep -q '^  "damaged": true' "$1" || die 'the input is truncated or damaged, so the report covers only a part of it'
}

# jq rounds past 2^53, so the document holds such a count as a string until it is printed.
print_json() { sed -E 's/^( *"(packets|drops|packets_in|lost)": )"([0-9]+)"/\1\3/' -- "$1"; }
