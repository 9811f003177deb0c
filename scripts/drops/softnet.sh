import causes/shared/run

recommend "Keep the kernel's backlog from dropping packets" required measured by-apply method=kernel
needs=(MACHINE.softnet_dropped MACHINE.softnet_processed MACHINE.softnet_squeezed_most MACHINE.window_ms)
read_from='/proc/net/softnet_stat, columns 2 and 3'
expect 'under LIMIT of packets dropped from the backlog, and a softirq budget that seldom runs out' "$LOSS_LIMIT"

judge() {
  local share
  find_causes
  loses backlog packets
  doubt_handful "${LOSS[lost]}" "${LOSS[of]}" "the backlog dropped $share"
  # The kernel's count covers every port, so it shows nothing while the capture ports are silent.
  [[ -z $verdict ]] && need_traffic $((${MACHINE[packets_per_second]-1} ? LOSS[of] : 0)) || return 0
  met_for_suricata "the backlog dropped $share, and the budget ran out ${MACHINE[softnet_squeezed]-0} times"
}
