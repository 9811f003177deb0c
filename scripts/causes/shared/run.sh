# Why the rings of the capture in use, $subject, overflow. `find_causes` fills CAUSES, likeliest first, and EVIDENCE by cause:
#   quota      its cgroup's CPU quota stops the workers        swap       workers wait for pages from disk
#   steal      the hypervisor runs other guests                crowded    workers queue for their CPUs
#   saturated  every worker is flat out                        elephant   some are, and the others have time
#   bursts     workers have time, and the ring is short        stall      they have time, and the ring is long
import advice/loss model/rivals advice/resize

# A worker with this many times the mean of the others has a flow, or a tunnel, that they lack.
UNEVEN_FACTOR=3

declare -gA EVIDENCE=()

add_cause() {
  CAUSES+=("$1")
  EVIDENCE[$1]=$2
}

find_causes() {
  CAUSES=() EVIDENCE=()
  weigh_workers
  find_stalls
  if ((LOAD_OVERWORKED && LOAD_OVERWORKED * 4 > LOAD_WORKERS * 3)); then
    if ((LOAD_WORKERS == 1)); then
      add_cause saturated "its only worker is $LOAD_MOST% busy"
    else
      add_cause saturated "$LOAD_OVERWORKED of $LOAD_WORKERS workers are over $SATURATED_PERCENT% busy"
    fi
  elif ((LOAD_OVERWORKED)); then
    add_cause elephant "$LOAD_BUSIEST is $LOAD_MOST% busy, while the others average $LOAD_OTHERS%"
  elif ((LOAD_WORKERS && ${#CAUSES[@]} == 0)); then
    local unseen=
    [[ -n ${CAPTURE[load_waiting]-} ]] || unseen=' (its wait for a CPU was not seen)'
    find_idle_cause "the busiest worker is only $LOAD_MOST% busy$unseen"
  fi
}

find_stalls() {
  local periods=${COUNTER[quota_periods]-0} throttled=${COUNTER[quota_throttled]-0}
  ! is_throttled ||
    add_cause quota "its CPU quota stopped Suricata in $throttled of $periods periods"
  ((${MACHINE[swap_in]-0} == 0 || ${CAPTURE[load_faults]-0} < FEWEST_EVENTS)) ||
    add_cause swap "the machine swaps, and workers waited for the disk ${CAPTURE[load_faults]} times"
  ((${MACHINE[steal_percent]-0} < STALLED_PERCENT)) ||
    add_cause steal "the hypervisor withheld ${MACHINE[steal_percent]}% of the CPU time that this guest wanted"
  ((LOAD_WAITING >= WAITING_PERCENT)) || return 0
  find_rivals
  add_cause crowded "a worker spent $LOAD_WAITING% of the time waiting for a CPU, $RIVALS_FOUND"
}

# find_idle_cause EVIDENCE: loss without load is a ring too short for the bursts, or else a pause too long for any.
find_idle_cause() {
  local capture=$subject size
  size_sensor
  use_capture "$capture"
  size=${NOW["$capture/ring-size"]-}
  if [[ -n $size ]] && ((${CHOSEN["$capture/ring-size"]} > size)); then
    add_cause bursts "$1, so bursts or short pauses overran a ring-size of $size"
  elif [[ -z $size ]]; then
    add_cause stall "$1, so a burst or a pause overran the rings, whose size was not seen"
  else
    add_cause stall "$1 and the rings suit the load, so something paused the workers"
  fi
}

# uneven LIST: whether one number of the list is far above the rest. Sets TOP_INDEX, TOP_COUNT and TOP_TOTAL.
uneven() {
  local counts i
  read -ra counts <<<"$1"
  TOP_INDEX=0 TOP_COUNT=0 TOP_TOTAL=0
  for i in "${!counts[@]}"; do
    TOP_TOTAL=$((TOP_TOTAL + counts[i]))
    ((counts[i] <= TOP_COUNT)) || TOP_INDEX=$i TOP_COUNT=${counts[i]}
  done
  ((${#counts[@]} > 1 && TOP_COUNT * (${#counts[@]} - 1) > UNEVEN_FACTOR * (TOP_TOTAL - TOP_COUNT)))
}

# remedy CAUSE: the one change to try first, and the recommendations that may be its root.
# A plan leaves these to the operator, so none of them may send the operator to the plan.
remedy() {
  case $1 in
    quota)
      advise "Lift the CPU quota of Suricata's service or container (CPUQuota=, docker --cpus, a pod's CPU limit), and confine it with a CPU set instead."
      ;;
    swap)
      caused_by suricata.memory
      advise 'Free or add RAM, or lower the memcaps, until si and so stay at 0 in vmstat 1.'
      ;;
    steal) advise "Have the hypervisor's owner reserve or pin a physical CPU for each of this guest's." ;;
    crowded) advise_on_rivals ;;
    saturated)
      caused_by suricata.runmode suricata.threads suricata.hyperscan
      advise "Give ${CAPTURE[interface]} more than its $LOAD_WORKERS workers, if 'top' shows CPUs that are idle. Or give it less work: fewer rules, or bypass for encrypted and bulk flows. A larger ring will not help."
      ;;
    elephant)
      caused_by drops.balance
      advise_on_elephants "$LOAD_BUSIEST"
      ;;
    bursts)
      caused_by suricata.ring
      want_sizes "${CAPTURE[suricata]}" rings "$subject"
      ;;
    *)
      advise "Look for what held the workers up at that time: a rule reload, a slow or full log disk, a backup, a paused process or guest. Check suricata.log and the journal."
      ;;
  esac
}

advise_on_elephants() {
  advise "Find the flow or tunnel that fills $1: the flow records of eve.json with the most packets. Bypass or filter it if it is trusted, and have tunnels stripped before the sensor. More workers will not help, as a flow stays on one."
}
