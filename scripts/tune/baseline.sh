# Loads the operator's own configuration, and measures it alone and against itself.
# BASELINE gets cpu (seconds), and load_wall and run_wall (milliseconds on the clock, for the budget).
import tune/runner

# Below either, the set-up and the clock's ticks are too large a part of a run.
LEAST_PACKETS=10000
LEAST_CPU_MS=200
# A first guess at a Suricata's memory, until one is loaded.
BYTES_WITH_NO_RULES=$((150 << 20))
BYTES_FOR_EACH_RULE=16000

# Fails, with a note, where nothing can be judged.
measure_baseline() {
  local guess=$((BYTES_WITH_NO_RULES + BYTES_FOR_EACH_RULE * BASELINE[rules])) spare count entries=() started at
  spare_memory spare
  ((spare >= 2 * guess)) || refuse_for_memory $((2 * guess)) "$spare"
  # One for each lane, and two for the noise. Most of the memory is kept for the variants.
  ((count = spare / guess / 3, count = count < ${#LANES[@]} ? count : ${#LANES[@]}, count = count > 2 ? count : 2))
  for ((at = 0; at < count; at++)); do
    BASELINES+=("baseline$at")
    variant "baseline$at"
    ((at >= ${#LANES[@]})) || entries+=("${LANES[at]}/baseline$at")
  done
  write_one_packet >"$TUNE/one-packet.pcap"
  : >"$TUNE/pairs"
  tune_progress "loading ${BASELINE[rules]} rules into Suricata ${BASELINE[version]}, with $CONFIG_FILE"
  clock started
  start_on '' 0 "${BASELINES[@]}" && [[ -n ${TOOK[baseline0]-} && -n ${TOOK[baseline1]-} ]] || out_of_time || return
  cpus_count at "$FREE_CPUS"
  BASELINE[load_wall]=$(((LOADED_AT - started) * (at < count ? at : count) / count))
  vet_loaded_rules
  tune_progress "timing the baseline on ${PCAP[packets]} packets"
  run_pass '' "${entries[@]}" || out_of_time || return
  seconds_taken 'BASELINE[cpu]' baseline0
  guard_runs "${entries[@]#*/}"
  read_memory baseline0
  is_long_enough && measure_noise && count_slots
}

out_of_time() {
  tune_note "The budget of ${OPTION[budget]} seconds ended before the baseline was measured. Give a larger --budget."
  return 1
}

vet_loaded_rules() {
  local why log=${VARIANT["baseline0/folder"]}.log failed
  logged_error why "$log"
  ! grep -qaE 'no rules were loaded|no rule was loaded' "$log" || die "no rules: Suricata could load none of them${why:+: $why}"
  failed=$(grep -ac 'error parsing signature' "$log")
  ((failed == 0)) || tune_note "Suricata could not load $failed of the ${BASELINE[rules]} rules."
}

is_long_enough() {
  ((PCAP[packets] < LEAST_PACKETS || TOOK[baseline0] < LEAST_CPU_MS)) || return 0
  tune_note "The capture is too short to judge: Suricata read its ${PCAP[packets]} packets in ${BASELINE[cpu]} s of CPU time. \
It takes at least $LEAST_PACKETS packets and 0.$((LEAST_CPU_MS / 100)) s; 300000 packets are better."
  return 1
}

measure_noise() {
  local round started now
  tune_progress 'measuring the noise: the baseline against itself'
  for ((round = 0; round < LEAST_REPEATS; round++)); do
    clock started
    run_pass '' "${LANES[0]}/baseline0" "${LANES[0]}/baseline1" || out_of_time || return
    print_record pair twin 1 "${TOOK[baseline0]}" "${TOOK[baseline1]}" >>"$TUNE/pairs"
    guard_runs baseline0 baseline1
    clock now
    BASELINE[run_wall]=$(((now - started) / 2))
  done
  update_standings
}

# SLOTS is how many variants fit in memory beside the baselines.
count_slots() {
  local spare each=$((MEMORY_PEAK[baseline0] * 5 / 4))
  spare_memory spare
  while SLOTS=$((spare / each)) && ((SLOTS < 1 && ${#BASELINES[@]} > 1)); do
    stop_variants "${BASELINES[-1]}"
    unset 'BASELINES[-1]'
    ((spare += MEMORY_PEAK[baseline0]))
  done
  ((SLOTS >= 1)) || refuse_for_memory $((2 * each)) $((spare + MEMORY_PEAK[baseline0]))
}
