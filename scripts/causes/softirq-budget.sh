import causes/shared/softnet

cause 'The softirq budget runs out' possible sensor-only stage=receive-ring order=1410
signs=(time_squeeze)
reported_by=drops.softnet

# A squeeze is pressure, not loss, and a busy CPU has some. This many a second is a habit (judged).
SQUEEZES_PER_SECOND=50
# Past this, a CPU is simply too busy, and a higher budget only starves its other work (judged).
BUDGET_MOST=1200

detect() {
  local cpus squeezes=${MACHINE[softnet_squeezed_most]}
  ((squeezes >= FEWEST_EVENTS && squeezes * 1000 >= SQUEEZES_PER_SECOND * MACHINE[window_ms])) || return 0
  cpus_ranges cpus "${MACHINE[softnet_squeezed_cpus]-}"
  caution "the softirq budget ran out ${MACHINE[softnet_squeezed]-$squeezes} times, on CPU $cpus"
  if raise_sysctl netdev_budget 2 "$BUDGET_MOST"; then
    raise_sysctl netdev_budget_usecs 2 40000
  else
    advise "Distribute the interrupts of CPU $cpus over more queues and CPUs."
  fi
}
