# Compares the alerts and log records of each variant with the baseline's.
# $TUNE/guard.NAME holds the differences, as records, and $TUNE/logs.tsv the baseline's logs.

declare -gA ALERTS_LOST=() LOGS_CHANGED=() GUARDED_RUNS=()

# guard_runs NAME...: after a pass in which they read the capture.
guard_runs() {
  local name logs log files jobs=()
  for name; do
    [[ -n ${TOOK[$name]-} ]] || continue
    GUARDED_RUNS[$name]=$((${GUARDED_RUNS[$name]-0} + 1)) logs=${VARIANT["$name/folder"]}/logs files=()
    for log in "$logs"/guard "$logs"/!(stats|fast|alert-debug|*-data).*.log; do
      [[ ! -f $log || -L $log ]] || files+=("$log")
    done
    RUN="$name ${GUARDED_RUNS[$name]}" awk -f "$SCRIPTS/tune/digest.awk" "${files[@]}" </dev/null >>"$TUNE/digest.$name" &
    jobs+=($!)
  done
  for name in "${jobs[@]}"; do wait "$name" || die "cannot write to $WORK"; done
  for name; do
    [[ -n ${TOOK[$name]-} ]] || continue
    # Suricata carries on where a log cannot be written, and what it lost would then count against a variant.
    ! grep -qa 'No space left' "${VARIANT["$name/folder"]}.log" || die "${WORK%/*} is full; set TMPDIR to a directory with more free space"
    [[ $name == baseline[0-9] ]] || compare_with_baseline "$name"
  done
  [[ $1 != baseline[0-9] ]] || describe_baseline
}

compare_with_baseline() {
  local kind count
  awk -f "$SCRIPTS/tune/guard.awk" "$TUNE"/digest.baseline[0-9] "$TUNE/digest.$1" >"$TUNE/guard.$1"
  ALERTS_LOST[$1]=0 LOGS_CHANGED[$1]=0
  while IFS=$'\037' read -r kind _ count _; do
    case $kind in
      lost) ((ALERTS_LOST[$1] += count)) ;;
      log) ((LOGS_CHANGED[$1] += 1)) ;;
    esac
  done <"$TUNE/guard.$1"
}

describe_baseline() {
  # shellcheck disable=SC2016  # awk's
  BASELINE[alerts]=$(LOGS=$TUNE/logs.tsv awk -F '\t' -v OFS='\t' '
    BEGIN { printf "" >ENVIRON["LOGS"] }
    $1 == "run" && runs++ { exit }
    $1 == "alert" { alerts += $3 }
    $1 == "log" { print $2, $3, $4 >ENVIRON["LOGS"] }
    END { print alerts + 0 }' "$TUNE/digest.baseline0")
}
