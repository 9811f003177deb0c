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

advise_on_rivals() {
  local others
  case $RIVAL in
    own)
      caused_by suricata.affinity suricata.threads suricata.management-cpus
      advise "Suricata has more busy threads than CPU $RIVAL_CPUS can run. Give each worker a CPU of its own in threading.cpu-affinity, and the service enough CPUs. Or lower 'threads' for ${CAPTURE[interface]}, and run fewer rules."
      ;;
    '') advise "Watch 'top -H -d 1' and 'ps -eLo psr,pcpu,comm' for short-lived tasks on CPU ${RIVAL_CPUS:-of the workers}, and stop them or move them to other CPUs." ;;
    *)
      cpus_without others "${MACHINE[topology_cpus]-}" "$RIVAL_CPUS" "${MACHINE[worker_cpus]-}" "${MACHINE[capture_irq_cpus]-}"
      cpus_ranges others "$others"
      if [[ -n $others ]]; then
        advise "Stop the tasks named, or move them off the workers' CPUs, as in 'taskset -apc $others $RIVAL'. CPUAffinity=$others in a task's systemd unit keeps it there."
      else
        advise "Stop the tasks named, or let them have only the time that Suricata leaves, as in 'chrt --idle --all-tasks --pid 0 $RIVAL'. CPUWeight=1 in a task's systemd unit keeps it so."
      fi
      ;;
  esac
}
