import causes/shared/softnet

cause "The kernel's backlog overflows" certain sensor-only stage=backlog order=1400
signs=(/proc/net/softnet_stat)
reported_by=drops.softnet

# Past this, a CPU is simply too busy, and a longer queue only starves its other work (judged).
BACKLOG_MOST=65536

detect() {
  local cpus
  loses backlog packets || return 0
  cpus_ranges cpus "${MACHINE[softnet_dropped_cpus]-}"
  unmet "the backlog of CPU $cpus dropped $share"
  raise_sysctl netdev_max_backlog 8 "$BACKLOG_MOST" || advise "Distribute the load of CPU $cpus over more queues, or turn RPS off."
}
