import causes/shared/softnet

title="The kernel's backlog overflows"
signs=(/proc/net/softnet_stat)
reported_by=drops.softnet
order=1400
stage=backlog
certainty=certain
only_on=sensor

# Past this, a CPU is simply too busy, and a longer queue only starves its other work (judged).
BACKLOG_MOST=65536

detect() {
  local cpus
  loses backlog packets || return 0
  cpus_ranges cpus "${MACHINE[softnet_dropped_cpus]-}"
  unmet "the backlog of CPU $cpus dropped $share"
  raise_sysctl netdev_max_backlog 8 "$BACKLOG_MOST" || advise "Spread the load of CPU $cpus over more queues, or turn RPS off."
}
