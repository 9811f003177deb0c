# Who had the CPUs for which a worker of the capture in use waited. Call weigh_workers first.
import core/cpus core/words

# In percent of one CPU, over the window. Less than this holds nobody up for long (judged).
RIVAL_PERCENT=5
MOST_RIVALS=4

# Sets RIVALS_FOUND, the end of a sentence; RIVAL_CPUS; and RIVAL, the process id of the busiest, which is
# `own` for Suricata's other threads and empty where none was seen.
find_rivals() {
  local tids allowed task pid tid cpu percent name named=() cpus
  local -A used=() names=()
  read -ra tids <<<"${CAPTURE[worker_tids]-}"
  read -ra allowed <<<"${CAPTURE[worker_cpus]-}"
  cpus_union cpus "${allowed[LOAD_MOST_QUEUED]-}"
  cpus_ranges RIVAL_CPUS "$cpus"
  for task in ${MACHINE[busy_tasks]-}; do
    pid=${task%%:*} task=${task#*:} tid=${task%%:*} task=${task#*:} cpu=${task%%:*} task=${task#*:} percent=${task%%:*}
    [[ $tid != "${tids[LOAD_MOST_QUEUED]-}" ]] || continue
    has "$cpu" "$cpus" || continue
    name="${task#*:} (process $pid)"
    [[ $pid != "${SURICATA[pid]-}" ]] || pid=own name="Suricata's other threads"
    used[$pid]=$((${used[$pid]-0} + percent)) names[$pid]=$name
  done
  RIVAL=
  while ((${#named[@]} < MOST_RIVALS)); do
    task='' percent=$((RIVAL_PERCENT - 1))
    for pid in "${!used[@]}"; do ((${used[$pid]} <= percent)) || task=$pid percent=${used[$pid]}; done
    [[ -n $task ]] || break
    named+=("${names[$task]} $percent%")
    : "${RIVAL:=$task}"
    used[$task]=0
  done
  listed name "${named[@]}"
  if [[ -n $RIVAL ]]; then
    RIVALS_FOUND="and others took this much time on CPU $RIVAL_CPUS: $name"
  elif [[ -n ${MACHINE[busy_tasks]+set} ]]; then
    RIVALS_FOUND='which no task that outlasted the window was seen to take'
  else
    RIVALS_FOUND='and the snapshot does not show which tasks took it'
  fi
}
