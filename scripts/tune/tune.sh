# The order of tune's work, and its result.
import tune/baseline tune/candidates tune/capture tune/costs

# A run should take about a two-hundredth of the budget, at some 10 microseconds for each packet.
PACKETS_FOR_EACH_SECOND=400
LEAST_PACKET_LIMIT=100000
# A borderline candidate is measured in at most this many processes.
MOST_TRIALS=3

tune_note() { print_record note "$1" >>"$TUNE/notes"; }

# run_tune: prints the result.
run_tune() {
  local judged=false
  TUNE=$WORK/tune
  { mkdir -- "$TUNE" && : >"$TUNE/notes"; } || die "cannot write to $WORK"
  start_clock "${OPTION[budget]}"
  prepare_runs
  measure_baseline && judged=true
  read_candidates
  offer_filter
  [[ $judged == false ]] || try_everything
  stop_variants "${!PID_OF[@]}"
  print_tune_result
}

prepare_runs() {
  local other live limit=$((OPTION[budget] * PACKETS_FOR_EACH_SECOND))
  [[ $WORK == +([A-Za-z0-9_./+-]) ]] || die "Suricata cannot be given the path ${WORK%/*}; set TMPDIR to a plainer one"
  choose_socket_client
  find_suricatas
  live=("${SURICATA_PIDS[@]}")
  for other in "${OTHER_SURICATAS[@]}"; do [[ $other != elsewhere* ]] || live+=("${other#* }"); done
  choose_cpus "${live[@]}"
  choose_subject
  start_keeper
  read_configuration
  gather_rules
  make_sandbox
  tune_progress 'reading the capture'
  read_capture "${OPTION[pcap]}" $((limit > LEAST_PACKET_LIMIT ? limit : LEAST_PACKET_LIMIT))
}

# Each part gets a share of the time that is left, so what one does not use goes to the next.
try_everything() {
  local same=() trade_offs=() share=100
  offer_logs
  ! is_wanted costs || begin_costs
  ! is_wanted costs || share=60
  list_untried same same
  list_untried trade_offs trade-off
  allow_share $((share * (${#trade_offs[@]} ? 60 : 80) / 100))
  try_candidates "${same[@]}"
  allow_share $((share == 100 ? 100 : 45))
  choose_winners
  ((${#WINNERS[@]} < 2)) || trade_offs=(together "${trade_offs[@]}")
  try_candidates "${trade_offs[@]}"
  allow_share 100
  try_without_named_rules
  ! is_wanted costs || find_costs
  list_untried trade_offs trade-off
  [[ ${#WINNERS[@]} -lt 2 || -n ${SPEEDUP[together]-}${FAILED[together]-} ]] || trade_offs=(together "${trade_offs[@]}")
  try_candidates "${trade_offs[@]}"
}

# list_untried ARRAY KIND
list_untried() {
  local -n _names=$1
  local _name _variant
  _names=()
  for _name in "${CANDIDATES[@]}"; do
    _variant=${CANDIDATE["$_name/variant"]-$_name}
    [[ ${CANDIDATE["$_name/kind"]} != "$2" || -n ${CANDIDATE["$_name/skipped"]}${SPEEDUP[$_variant]-}${FAILED[$_variant]-} ]] ||
      _names+=("$_variant")
  done
}

try_candidates() {
  local names=("$@") name trial again
  for ((trial = 0; trial < MOST_TRIALS && ${#names[@]}; trial++)); do
    measure enough "${names[@]}"
    again=()
    for name in "${names[@]}"; do
      [[ ${STANDING[$name]-} != *borderline* || ${ALERTS_LOST[$name]-0} != 0 ]] || has_clear_rival "$name" || again+=("$name")
    done
    names=("${again[@]}")
  done
}

# has_clear_rival NAME: a borderline gain cannot take the place of one that is certain, so it needs no more trials.
has_clear_rival() {
  local other group
  for other in "${CANDIDATES[@]}"; do
    [[ ${STANDING[$other]-} == 'gain settled' && ${ALERTS_LOST[$other]-0} == 0 ]] || continue
    for group in ${CANDIDATE["$1/group"]-}; do ! has "$group" "${CANDIDATE["$other/group"]}" || return 0; done
  done
  return 1
}

# Fills WINNERS, and makes the variant `together` of them.
choose_winners() {
  local name
  # shellcheck disable=SC2016  # jq's
  mapfile -t WINNERS < <(print_records | tune_jq -r 'include "tune/result"; candidates($values[0]) | winners[].name')
  variant together
  for name in "${WINNERS[@]}"; do VARIANT["together/records"]+=${VARIANT["$name/records"]}; done
}

tune_jq() { jq_with_modules -Rs --slurpfile values "$TUNE/values.json" "$@"; }

print_records() {
  local name own line
  for name in "${CANDIDATES[@]}" together; do
    own=${CANDIDATE["$name/variant"]-$name}
    print_record candidate "$name" "${CANDIDATE["$name/kind"]-}" "${CANDIDATE["$name/group"]-}" "${CANDIDATE["$name/title"]-}" \
      "${CANDIDATE["$name/caveat"]-}" "${CANDIDATE["$name/skipped"]-}" "${VARIANT["$own/filter"]-}" "${CANDIDATE["$name/add_rule"]-}" \
      "${CANDIDATE["$name/disable_sid"]-}" "${FAILED[$own]-}" "${SPEEDUP[$own]-}" "${SPREAD[$own]-}" "${REPEATS[$own]-}" \
      "${STANDING[$own]-}" "${MEMORY_PEAK[$own]-}"
    printf %s "${VARIANT["$own/records"]-}"
    [[ ! -f $TUNE/guard.$own ]] || while IFS= read -r line; do printf '%s\n' "$line"; done <"$TUNE/guard.$own"
  done
}

print_tune_result() {
  local now model file
  clock now
  cpu_model model
  [[ ${BASELINE[alerts]-} != 0 || $judged == false ]] ||
    tune_note 'The capture raised no alert, so it cannot show that a candidate keeps them.'
  for file in costs.json capture.json logs.tsv; do [[ -f $TUNE/$file ]] || : >"$TUNE/$file"; done
  # shellcheck disable=SC2016  # jq's
  {
    print_record run "$HOSTNAME" "${OPTION[budget]}" $(((now - STARTED + 500) / 1000)) "$CONFIG_FILE" "${BASELINE[rules]}" "$NOISE" "$judged"
    print_record baseline "${PCAP[packets]}" "${PCAP[bytes]}" "${PCAP[seconds]}" "${BASELINE[alerts]-}" "${BASELINE[cpu]-}" \
      "${MEMORY_PEAK[baseline0]-}" "${BASELINE[version]}" "$model"
    cat -- "$TUNE/notes"
    print_records
  } | tune_jq --slurpfile costs "$TUNE/costs.json" --slurpfile capture "$TUNE/capture.json" --rawfile logs "$TUNE/logs.tsv" \
    'include "tune/result"; document($values[0]; $capture[0]; $costs[0]; $logs)'
}
