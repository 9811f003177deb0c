# Times small variants as parts of the baseline. They are many, so they all share one CPU with one baseline.
import tune/{capture,machine,process,runner}

VERDICT_REPEATS=3
# The baseline's CPU time on the sample, in milliseconds. The kernel counts it in steps of 10.
SAMPLE_LEAST_MS=400
SAMPLE_MOST_MS=1500

# By name: its CPU time in each repeat, in thousandths of the baseline's. Empty where its Suricata failed.
declare -gA PARTS=()

# Sets SAMPLE to the first part of the capture, and SAMPLE_WALL to the milliseconds that the baseline needs for it.
cut_sample() {
  local wanted whole=$((10#${BASELINE[cpu]/./}))
  seconds_left wanted
  # A hundredth of the time that is left, of which a busy machine gives us only a part.
  ((wanted = 10 * wanted * whole / BASELINE[run_wall]))
  ((wanted = wanted < SAMPLE_LEAST_MS ? SAMPLE_LEAST_MS : wanted > SAMPLE_MOST_MS ? SAMPLE_MOST_MS : wanted))
  SAMPLE=${PCAP[path]} SAMPLE_WALL=${BASELINE[run_wall]}
  ((3 * wanted < 2 * whole)) || return 0
  head -c $(($(stat -c %s -- "$SAMPLE") * wanted / whole)) -- "$SAMPLE" >"$TUNE/sample.raw"
  copy_packets "$TUNE/sample.raw" "$TUNE/sample.pcap" && SAMPLE=$TUNE/sample.pcap SAMPLE_WALL=$((SAMPLE_WALL * wanted / whole))
  rm -f -- "$TUNE/sample.raw"
}

# choose_file VARIABLE VARIANTS: the whole capture, where a verdict on it takes at most a third of the time left.
choose_file() {
  printf -v "$1" %s "$SAMPLE"
  ! has_time $((3 * VERDICT_REPEATS * BASELINE[run_wall] * (2 + $2) / 2)) || printf -v "$1" %s "${PCAP[path]}"
}

# race_baseline FILE REPEATS NAME...: fills PARTS, and stops the variants. Fails if time ran out.
race_baseline() {
  local file=$1 repeats=$2 names=("${@:3}") name round=0 baseline wall=${BASELINE[run_wall]}
  [[ $file != "$SAMPLE" ]] || wall=$SAMPLE_WALL
  for name in "${names[@]}"; do PARTS[$name]=''; done
  drop_stopped_baselines
  baseline=${BASELINES[0]-}
  if [[ -n $baseline ]] && has_time $((2 * repeats * wall)) && start_variants $((repeats * wall)) "${names[@]}"; then
    for (( ; round < repeats; round++)); do
      # A pass that is cut short would cost the baseline.
      has_time "$wall" || break
      DEADLINE=$LAST_DEADLINE run_pass "$file" "${LANES[0]}/$baseline" "${names[@]/#/${LANES[0]}/}" || break
      for name in "${names[@]}"; do
        if [[ -n ${TOOK[$name]-} ]]; then
          PARTS[$name]+=${PARTS[$name]:+ }$((1000 * ${TOOK[$name]} / ${TOOK[$baseline]}))
        else
          PARTS[$name]=''
        fi
      done
    done
  fi
  stop_variants "${names[@]}"
  for name in "${names[@]}"; do [[ -z ${VARIANT["$name/folder"]-} ]] || rm -rf -- "${VARIANT["$name/folder"]}/logs"; done
  ((round == repeats))
}
