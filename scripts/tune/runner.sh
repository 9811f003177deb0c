# Measures variants against the baseline.
#
# Two runs of one Suricata differ by more than most gains, since the CPU's speed drifts. So a batch of variants and
# a baseline share one CPU and read the file at the same time, and only the ratio of their CPU times counts.
# Each free core is a lane with a batch of its own, and the baselines change lanes at each repeat.
# A baseline that was loaded minutes earlier can be 3% faster or slower than its equal, so each wave loads its own.
import tune/process tune/guard

# More on one CPU would push each other out of its cache.
BATCH=4
LEAST_REPEATS=3
MOST_REPEATS=6
SETUP_RUNS=2

# By name. TOOK is the CPU time of its last run, in milliseconds. STANDING is what decide.jq says.
declare -gA TOOK=() SPEEDUP=() SPREAD=() SHARE=() REPEATS=() STANDING=() TRIALS=() CAPTURE_CPU=()
BASELINES=() NOISE='' SLOTS=0 PASSES=0

# run_pass FILE CPU/NAME...: each reads the file, or its own capture if FILE is empty. Fails if time ran out.
run_pass() {
  local entry name names=() folder after
  local -A before=()
  ((PASSES += 1))
  for entry in "${@:2}"; do
    name=${entry#*/} folder=${VARIANT["$name/folder"]}
    unset "TOOK[$name]"
    still_lives "$name" 'while it waited' || continue
    # Whatever it costs to be first falls on each in turn.
    if ((PASSES % 2)); then names+=("$name"); else names=("$name" "${names[@]}"); fi
    taskset -apc "${entry%%/*}" "${PID_OF[$name]}" &>/dev/null
    rm -rf -- "$folder/logs"
    make_open_folder "$folder/logs"
    ln -sfn -- "${1:-${VARIANT["$name/capture"]-${PCAP[path]}}}" "$folder.pcap" || die "cannot write to $WORK"
  done
  for name in "${names[@]}"; do
    cpu_time after "$name"
    before[$name]=$after VARIANT["$name/manager"]=0
  done
  hand_files "${names[@]}"
  wait_for_each has_read_file 'while it read the capture' 0 "${names[@]}" || return 1
  for name in "${names[@]}"; do
    [[ -n ${PID_OF[$name]-} ]] || continue
    cpu_time after "$name"
    after=$((after - ${before[$name]} - ${VARIANT["$name/setup"]-0} - ${VARIANT["$name/manager"]}))
    TOOK[$name]=$((after > 1 ? after : 1))
  done
}

# seconds_taken VARIABLE NAME: fails unless it ended its last run.
seconds_taken() { [[ -n ${TOOK[$2]-} ]] && printf -v "$1" %d.%03d $((${TOOK[$2]} / 1000)) $((${TOOK[$2]} % 1000)); }

# start_on FILE RESERVE NAME...: loads their rules on all free CPUs. A first run on the file, as for `run_pass`,
# is slow while it touches their memory, and serves only the guard. Then a file of one packet shows how long the
# set-up takes that comes with each file.
start_on() {
  local names=("${@:3}") name entries=() guarded=() run
  local -A setup=()
  for name in "${names[@]}"; do
    start_variant "$name"
    entries+=("${LANES[${#entries[@]} % ${#LANES[@]}]}/$name")
    VARIANT["$name/setup"]=0
    # The guard keeps to what the first baselines found.
    [[ $name == baseline[0-9] && -n ${GUARDED_RUNS[$name]-} ]] || guarded+=("$name")
  done
  wait_for_each is_ready 'as it started' "$2" "${names[@]}"
  clock LOADED_AT
  run_pass "$1" "${entries[@]}" || return 1
  [[ -n $1 ]] || guard_runs "${guarded[@]}"
  # The baselines' set-up is timed again with theirs, since its cost drifts too.
  for name in "${BASELINES[@]}"; do
    ! has "$name" "${names[*]}" || continue
    names+=("$name") entries+=("${LANES[${#entries[@]} % ${#LANES[@]}]}/$name")
    VARIANT["$name/setup"]=0
  done
  for ((run = 0; run < SETUP_RUNS; run++)); do
    DEADLINE=$LAST_DEADLINE run_pass "$TUNE/one-packet.pcap" "${entries[@]}" || return 1
    # The first may also tidy up after the capture, so the least counts.
    for name in "${names[@]}"; do ((run && ${setup[$name]-0} < ${TOOK[$name]-0})) || setup[$name]=${TOOK[$name]-0}; done
  done
  for name in "${names[@]}"; do VARIANT["$name/setup"]=${setup[$name]}; done
}

# start_variants RESERVE NAME...: for those that are not guarded.
start_variants() { start_on "$TUNE/one-packet.pcap" "$@"; }

# A pcap file's header, and an Ethernet frame of zeros.
write_one_packet() {
  printf '\xd4\xc3\xb2\xa1\2\0\4\0\0\0\0\0\0\0\0\0\xff\xff\0\0\1\0\0\0\1\0\0\0\0\0\0\0\100\0\0\0\100\0\0\0'
  printf '\0%.0s' {1..64}
}

# For the work that loads no baseline of its own. One that was stopped at a deadline would cost more than what is left.
drop_stopped_baselines() {
  local name kept=()
  for name in "${BASELINES[@]}"; do [[ -z ${PID_OF[$name]-} ]] || kept+=("$name"); done
  BASELINES=("${kept[@]}")
}

# count_lanes VARIABLE VARIANTS: how many lanes, and so baselines, a wave of that size uses.
count_lanes() {
  local _most=$((${#BASELINES[@]} < ${#LANES[@]} ? ${#BASELINES[@]} : ${#LANES[@]}))
  printf -v "$1" %d $((_most < $2 ? _most : $2))
}

# wave_time VARIABLE REPEATS NAME...: the milliseconds that they would take together. Loading goes by the rules' size.
wave_time() {
  local _name _percent=0 _cpus _lanes
  count_lanes _lanes $(($# - 2))
  for _name in "${BASELINES[@]::_lanes}" "${@:3}"; do ((_percent += ${VARIANT["$_name/percent"]-100})); done
  cpus_count _cpus "$FREE_CPUS"
  ((_percent = _percent / _cpus > 100 ? _percent / _cpus : 100))
  printf -v "$1" %d $((BASELINE[load_wall] * _percent / 100 + ($2 + 1) * BASELINE[run_wall] * (1 + ($# - 3 + _lanes) / _lanes)))
}

weigh_rules() {
  local name files=() sizes at=0
  for name; do files+=("${VARIANT["$name/rules"]-$RULES}"); done
  mapfile -t sizes < <(stat -L -c %s -- "${files[@]}" "$RULES")
  for name; do
    VARIANT["$name/percent"]=$((10 + 90 * sizes[at++] / sizes[-1]))
    [[ ${VARIANT["$name/option"]-} != --disable-detection ]] || VARIANT["$name/percent"]=10
  done
}

# measure REPEATS NAME...: in this order, as far as time allows. With REPEATS as `enough`, each is repeated until
# its standing is clear.
measure() {
  local repeats=$1 waiting=("${@:2}") size needed
  (($# > 1)) || return 0
  weigh_rules "${waiting[@]}"
  while ((${#waiting[@]})); do
    count_lanes size "${#waiting[@]}"
    ((size *= BATCH, size = size < SLOTS ? size : SLOTS, size = size < ${#waiting[@]} ? size : ${#waiting[@]}))
    for (( ; size > 0; size--)); do
      wave_time needed "${repeats/enough/$LEAST_REPEATS}" "${waiting[@]::size}"
      ! has_time "$needed" || break
    done
    ((size)) || return 0
    run_wave "${waiting[@]::size}"
    stop_variants "${waiting[@]::size}"
    waiting=("${waiting[@]:size}")
  done
}

run_wave() {
  local wave=("$@") name round started now took shown lanes peers least=${repeats/enough/$LEAST_REPEATS}
  listed shown "$@"
  tune_progress "measuring $shown"
  count_lanes lanes $#
  peers=("${BASELINES[@]::lanes}")
  took=$((BASELINE[run_wall] * (1 + ($# - 1 + lanes) / lanes)))
  stop_variants "${peers[@]}"
  start_on '' $(((least + 1) * took)) "${peers[@]}" "$@" || return 0
  for name; do TRIALS[$name]=$((${TRIALS[$name]-0} + 1)); done
  for ((round = 1; round <= ${repeats/enough/$MOST_REPEATS}; round++)); do
    for name in "${!wave[@]}"; do [[ -n ${PID_OF[${wave[name]}]-} ]] || unset 'wave[name]'; done
    if ((${#wave[@]} == 0)) || ! has_time "$took"; then break; fi
    clock started
    # Once begun, a repeat may use the time of later work: to cut it short would cost the baselines.
    DEADLINE=$LAST_DEADLINE run_round "${wave[@]}" || break
    clock now
    took=$((now - started))
    [[ $repeats == enough ]] || continue
    update_standings
    for name in "${wave[@]}"; do
      if [[ ${STANDING[$name]-} == *settled* ]] || ((round >= least && ${ALERTS_LOST[$name]-0})); then stop_variants "$name"; fi
    done
  done
  update_standings
}

# One repeat of the variants that are left, beside the wave's `peers`.
run_round() {
  local name lane lanes at=0 entries=()
  local -A beside=()
  count_lanes lanes $#
  for name; do
    lane=$((at++ % lanes))
    beside[$name]=${peers[(lane + round) % ${#peers[@]}]}
    ((at > lanes)) || entries+=("${LANES[lane]}/${beside[$name]}")
    entries+=("${LANES[lane]}/$name")
  done
  run_pass '' "${entries[@]}" || return 1
  for name; do
    [[ -z ${TOOK[$name]-} ]] || print_record pair "$name" "${TRIALS[$name]}" "${TOOK[${beside[$name]}]}" "${TOOK[$name]}"
  done >>"$TUNE/pairs"
  ((round >= LEAST_REPEATS)) || guard_runs "$@"
}

update_standings() {
  local name speedup spread share count standing
  while IFS=$'\t' read -r name speedup spread share count standing; do
    if [[ $name == twin ]]; then
      NOISE=$spread
    elif [[ -z ${FAILED[$name]-} ]]; then
      SPEEDUP[$name]=$speedup SPREAD[$name]=$spread SHARE[$name]=$share REPEATS[$name]=$count STANDING[$name]=$standing
    fi
  done < <(jq_with_modules -Rsr 'include "core/records"; include "tune/decide"; records | of_type("pair") | standings' <"$TUNE/pairs")
}

# time_captures FILE...: CAPTURE_CPU gets the seconds that a baseline takes for each, in one run.
time_captures() {
  local files=("$@") lane entries name seconds
  drop_stopped_baselines
  while ((${#files[@]} && ${#BASELINES[@]})) && has_time "${BASELINE[run_wall]}"; do
    entries=()
    for ((lane = 0; lane < ${#LANES[@]} && lane < ${#BASELINES[@]} && lane < ${#files[@]}; lane++)); do
      VARIANT["${BASELINES[lane]}/capture"]=${files[lane]}
      entries+=("${LANES[lane]}/${BASELINES[lane]}")
    done
    DEADLINE=$LAST_DEADLINE run_pass '' "${entries[@]}"
    for name in "${entries[@]#*/}"; do
      ! seconds_taken seconds "$name" || CAPTURE_CPU[${files[0]}]=$seconds
      unset "VARIANT[$name/capture]"
      files=("${files[@]:1}")
    done
  done
}

# analyse_rules FOLDER: gets Suricata's rules.json. The cheapest matcher spares most of the loading, and 7 crashes
# on a bad rule unless both analyses are on.
analyse_rules() {
  variant analysis set engine-analysis.rules yes set engine-analysis.rules-fast-pattern yes \
    set mpm-algo ac set spm-algo bm set detect.sgh-mpm-context single set detect.profile low
  launch analysis --engine-analysis
  while is_running analysis && has_time 0; do watch_memory && nap 0.1; done
  ! is_running analysis || { stop_variants analysis && return 1; }
  stop_variants analysis
  mkdir -p -- "$1" && cp -P -- "${VARIANT["analysis/folder"]}"/rules.json "$1" 2>/dev/null
}
