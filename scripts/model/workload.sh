# How hard the workers of the capture in use work.

# A CPU this busy on average has no time left for a peak (judged).
SATURATED_PERCENT=85

# A worker's load is its time on a CPU, and the time that interrupts take from a CPU that it is pinned to. Sets:
#   LOAD_WORKERS, LOAD_SATURATED    how many there are; how many of them have a load that fills a CPU
#   LOAD_SLEEPLESS                  how many are at work, or queued for a CPU, for that long
#   LOAD_BUSIEST, LOAD_MOST         the name and the load of the busiest, in percent
#   LOAD_OTHERS, LOAD_WAITING       the mean load of the rest; the longest that any was queued
#   LOAD_MOST_QUEUED                the place of that one in the capture's lists
weigh_workers() {
  local busy waiting cpus names i load sum=0
  read -ra busy <<<"${CAPTURE[load_busy]-}"
  read -ra waiting <<<"${CAPTURE[load_waiting]-}"
  read -ra cpus <<<"${CAPTURE[worker_cpus]-}"
  read -ra names <<<"${CAPTURE[worker_names]-}"
  LOAD_WORKERS=${#busy[@]} LOAD_SATURATED=0 LOAD_SLEEPLESS=0 LOAD_BUSIEST='' LOAD_MOST=0 LOAD_OTHERS=0 LOAD_WAITING=0 LOAD_MOST_QUEUED=0
  for i in "${!busy[@]}"; do
    load=$((busy[i] + ${CPU_SOFTIRQ[${cpus[i]:-none}]-0})) load=$((load > 100 ? 100 : load)) sum=$((sum + load))
    ((load < SATURATED_PERCENT)) || LOAD_SATURATED=$((LOAD_SATURATED + 1))
    ((load + waiting[i] < SATURATED_PERCENT)) || LOAD_SLEEPLESS=$((LOAD_SLEEPLESS + 1))
    ((load <= LOAD_MOST)) || LOAD_MOST=$load LOAD_BUSIEST=${names[i]-a worker}
    ((waiting[i] <= LOAD_WAITING)) || LOAD_WAITING=${waiting[i]} LOAD_MOST_QUEUED=$i
  done
  ((LOAD_WORKERS < 2)) || LOAD_OTHERS=$(((sum - LOAD_MOST) / (LOAD_WORKERS - 1)))
}
