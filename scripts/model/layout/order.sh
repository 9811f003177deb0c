# Fits a layout to the way in which Suricata hands out CPUs. It shares lay_out's variables.
#
# Suricata 8 takes a set of CPUs for each port. Suricata 7 has one set: workers take its CPUs in ascending
# order, one af-packet entry after another. A port's entry may be repeated to take a later run of CPUs,
# but each repeat starts as many workers as the first, and that must be more than one.
import facts/store facts/yaml-keys

# More entries than this would make a file that nobody can check by eye.
MOST_ENTRIES=16

# pinned_captures ARRAY INSTANCE: those of its captures that have pinned workers.
pinned_captures() {
  local -n _own=$1
  local capture owner
  _own=()
  for capture in "${captures[@]}"; do
    fact owner CAPTURE "$capture" suricata
    [[ $owner != "$2" || -z ${workers[$capture]-} ]] || _own+=("$capture")
  done
}

has_one_cpu_set() { ((${SURICATA[major]-8} < 8)); }

fit_handing_out() {
  local instance own entries
  local -A batch=()
  for instance in ${NAMES[SURICATA]-}; do
    use_suricata "$instance"
    pinned_captures own "$instance"
    if ((${#own[@]} < 2)) || ! has_one_cpu_set || find_entries; then continue; fi
    slice_pools || return 1
    choose_all_workers
    layout_note "One Suricata ${SURICATA[major]} process assigns CPUs to workers in ascending order. To keep each \
worker on the NUMA node of its NIC, this plan starts fewer workers. To use all the CPUs, run one process for each \
node (plan each process with --interface), or use Suricata 8."
  done
}

# Sets `entries` and `batch` so that Suricata 7 gives each of the captures in `own` its workers' CPUs.
find_entries() {
  local owner=() runs=() lengths=() capture cpu index a b
  for capture in "${own[@]}"; do
    for cpu in ${workers[$capture]}; do owner[cpu]=$capture; done
    batch[$capture]=0
  done
  for capture in "${owner[@]}"; do
    if ((${#runs[@]})) && [[ ${runs[-1]} == "$capture" ]]; then
      lengths[-1]=$((lengths[-1] + 1))
    else
      runs+=("$capture") lengths+=(1)
    fi
  done
  # A capture's batch is the greatest common divisor of its runs.
  for index in "${!runs[@]}"; do
    a=${lengths[index]} b=${batch[${runs[index]}]}
    while ((b)); do cpu=$((a % b)) a=$b b=$cpu; done
    batch[${runs[index]}]=$a
  done
  entries=()
  for index in "${!runs[@]}"; do
    capture=${runs[index]}
    for ((a = lengths[index]; a > 0; a -= ${batch[$capture]})); do
      if has "$capture" "${entries[*]}"; then
        use CAPTURE "$capture"
        [[ ${CAPTURE[inline]-} == no ]] && ! reads_own_queue && ((${batch[$capture]} > 1 && ${#entries[@]} < MOST_ENTRIES)) || return 1
      fi
      entries+=("$capture")
    done
  done
}

# Narrows the pools of the captures in `own` to ranges that follow one another, as large as all can have.
slice_pools() {
  local capture by_start=() low=0 high=$FANOUT_MOST size
  local -A slice=()
  for capture in "${own[@]}"; do by_start[${pool[$capture]%% *}]=$capture; done
  while ((low < high)); do
    size=$(((low + high + 1) / 2))
    if cut_slices "$size"; then low=$size; else high=$((size - 1)); fi
  done
  if ((low == 0)); then
    LAYOUT[problem]="one Suricata ${SURICATA[major]} process cannot keep each worker on the NUMA node of its NIC; run one process for each node, or use Suricata 8"
    return 1
  fi
  cut_slices "$low"
  for capture in "${own[@]}"; do pool[$capture]=${slice[$capture]}; done
}

cut_slices() {
  local capture cpu cut last=-1 size
  for capture in "${by_start[@]}"; do
    cut=() size=$(($1 < ${most[$capture]} ? $1 : ${most[$capture]}))
    for cpu in ${pool[$capture]}; do
      ((cpu > last && ${#cut[@]} < size)) && cut+=("$cpu")
    done
    ((${#cut[@]} == size)) || return 1
    slice[$capture]=${cut[*]} last=${cut[-1]}
  done
}

# Sets each instance's affinity, and the size of its captures' batches.
settle_affinity() {
  local instance own entries capture all cpus affinity order
  local -A batch=()
  for instance in ${NAMES[SURICATA]-}; do
    use_suricata "$instance"
    pinned_captures own "$instance"
    ((${#own[@]})) || continue
    all='' affinity='' order=''
    for capture in "${own[@]}"; do
      use CAPTURE "$capture"
      all+=" ${workers[$capture]}"
      cpus_ranges cpus "${workers[$capture]}"
      ((${#own[@]} == 1)) || has_one_cpu_set || affinity+=" workers/${CAPTURE[interface]} $cpus"
    done
    if ((${#own[@]} > 1)) && has_one_cpu_set && find_entries; then
      for capture in "${entries[@]}"; do
        use CAPTURE "$capture"
        LAYOUT_CAPTURE[batch]=${batch[$capture]} order+=,${CAPTURE[interface]}
      done
      affinity=" order ${order#,}"
    fi
    management_cpus cpus
    cpus_ranges all "$all"
    LAYOUT["affinity/$instance"]="management $cpus workers $all$affinity"
  done
}

management_cpus() {
  local _cpus _spare
  cpus_common _cpus "${LAYOUT[housekeeping]}" "${SURICATA[allowed_cpus]-${LAYOUT[housekeeping]}}"
  cpus_common _cpus "$_cpus" "${LAYOUT[pinnable]}"
  cpus_without _spare "$_cpus" "${LAYOUT[workers]}"
  cpus_ranges "$1" "${_spare:-${_cpus:-${SURICATA[allowed_cpus]-0}}}"
}
