import advice/loss

title="Keep the kernel's backlog from dropping packets"
level=required
about=machine
nature=measured
fixed_by=apply
needs=(MACHINE.softnet_dropped MACHINE.softnet_processed MACHINE.softnet_squeezed_most MACHINE.window_ms)
read_from='/proc/net/softnet_stat, columns 2 and 3'
show_limit tolerated "$LOSS_LIMIT"
expected="under $tolerated of packets dropped from the backlog, and a softirq budget that seldom runs out"

# A squeeze is pressure, not loss, and a busy CPU has some. This many a second is a habit (judged).
SQUEEZES_PER_SECOND=50
# Past these, a CPU is simply too busy, and a higher value only starves its other work (judged).
BACKLOG_MOST=65536
BUDGET_MOST=1200

judge() {
  local share cpus dropped=${MACHINE[softnet_dropped]} squeezes=${MACHINE[softnet_squeezed_most]}
  local packets=$((MACHINE[softnet_processed] + dropped))
  share_of share "$dropped" "$packets" packets
  if exceeds "$dropped" "$packets" "$LOSS_LIMIT"; then
    cpus_ranges cpus "${MACHINE[softnet_dropped_cpus]-}"
    unmet "the backlog of CPU $cpus dropped $share"
    symptom backlog
    raise netdev_max_backlog 8 "$BACKLOG_MOST" || advise "Spread the load of CPU $cpus over more queues, or turn RPS off."
  fi
  if ((squeezes >= FEWEST_EVENTS && squeezes * 1000 >= SQUEEZES_PER_SECOND * MACHINE[window_ms])); then
    cpus_ranges cpus "${MACHINE[softnet_squeezed_cpus]-}"
    caution "the softirq budget ran out ${MACHINE[softnet_squeezed]-$squeezes} times, on CPU $cpus"
    if raise netdev_budget 2 "$BUDGET_MOST"; then
      raise netdev_budget_usecs 2 40000
    else
      advise "Spread the interrupts of CPU $cpus over more queues and CPUs."
    fi
  fi
  doubt_handful "$dropped" "$packets" "the backlog dropped $share"
  # The kernel's count covers every port, so it shows nothing while the capture ports are silent.
  [[ ${MACHINE[packets_per_second]-} != 0 ]] || packets=0
  [[ -z $verdict ]] && need_traffic "$packets" || return 0
  met_for_suricata "the backlog dropped $share, and the budget ran out ${MACHINE[softnet_squeezed]-0} times"
}

# raise SYSCTL FACTOR MOST: fails where it is unknown, or high enough.
raise() {
  local value=${MACHINE[$1]-$3}
  ((value > 0 && value < $3)) || return 1
  want sysctl "net/core/$1" value $((value * $2 < $3 ? value * $2 : $3))
}
