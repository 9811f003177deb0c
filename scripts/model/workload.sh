# How hard the workers of the capture in use work.
import core/shares

# A CPU this busy on average has no time left for a peak (judged).
SATURATED_PERCENT=85
# A worker that spends this long in a run queue is held back by its neighbours rather than by its own work (judged).
WAITING_PERCENT=25
# A few percent of steal or throttling come as pauses of tens of milliseconds, each enough to fill a ring (judged).
STALLED_PERCENT=5

# A worker's load is its time on a CPU, and the time that interrupts take from a CPU that it is pinned to. Sets:
#   LOAD_WORKERS, LOAD_SATURATED    how many there are; how many are at work, or queued for a CPU, nearly always
#   LOAD_OVERWORKED                 how many of those have their own work to blame, and not the queue
#   LOAD_BUSIEST, LOAD_MOST         the name and the load of the busiest, in percent
#   LOAD_OTHERS, LOAD_WAITING       the mean load of the rest; the longest that any was queued
#   LOAD_MOST_QUEUED                the place of that one in the capture's lists
weigh_workers() {
  local busy waiting cpus names i load sum=0
  read -ra busy <<<"${CAPTURE[load_busy]-}"
  read -ra waiting <<<"${CAPTURE[load_waiting]-}"
  read -ra cpus <<<"${CAPTURE[worker_cpus]-}"
  read -ra names <<<"${CAPTURE[worker_names]-}"
  LOAD_WORKERS=${#busy[@]} LOAD_SATURATED=0 LOAD_OVERWORKED=0 LOAD_BUSIEST='' LOAD_MOST=0 LOAD_OTHERS=0 LOAD_WAITING=0 LOAD_MOST_QUEUED=0
  # A polling worker is always at 100%, so only its wait for a CPU means anything.
  [[ ${CAPTURE[polling]-} != yes ]] || LOAD_WORKERS=0
  for i in "${!busy[@]}"; do
    ((waiting[i] <= LOAD_WAITING)) || LOAD_WAITING=${waiting[i]} LOAD_MOST_QUEUED=$i
    ((LOAD_WORKERS)) || continue
    load=$((busy[i] + ${CPU_SOFTIRQ[${cpus[i]:-none}]-0})) load=$((load > 100 ? 100 : load)) sum=$((sum + load))
    if ((load + waiting[i] >= SATURATED_PERCENT)); then
      LOAD_SATURATED=$((LOAD_SATURATED + 1))
      ((waiting[i] >= WAITING_PERCENT && load < SATURATED_PERCENT)) || LOAD_OVERWORKED=$((LOAD_OVERWORKED + 1))
    fi
    ((load <= LOAD_MOST)) || LOAD_MOST=$load LOAD_BUSIEST=${names[i]-a worker}
  done
  ((LOAD_WORKERS < 2)) || LOAD_OTHERS=$(((sum - LOAD_MOST) / (LOAD_WORKERS - 1)))
}

# What takes CPU time from the workers. The last comes after weigh_workers.
is_throttled() { ((${COUNTER[quota_throttled]-0} && COUNTER[quota_throttled] * 100 >= ${COUNTER[quota_periods]-0} * STALLED_PERCENT)); }
is_swapping() { ((${MACHINE[swap_in]-0} && ${CAPTURE[load_faults]-0} >= FEWEST_EVENTS)); }
is_stolen_from() { ((${MACHINE[steal_percent]-0} >= STALLED_PERCENT)); }
is_crowded() { ((LOAD_WAITING >= WAITING_PERCENT)); }
