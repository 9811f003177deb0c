# The port's totals count packets that never reached the kernel. A longer receive ring or more queues usually helps.
import causes/shared/totals advice/ring

cause 'The NIC or its RX ring has overflowed' likely proves-loss typical_percent=2 order=1330
explains=(upstream)
needs=(MACHINE.pasted_ports)
signs=(rx_missed_errors rx_no_dma_resources rx_out_of_buffer rx_fifo_errors)

# A queue or a CPU with this much of a port's work does it alone, in percent (judged).
ALONE_PERCENT=90

detect() {
  local port
  for port in ${MACHINE[pasted_ports]}; do
    if weigh_totals "$port" packets "$LOSS_LIMIT" host card; then
      advise_for_port
    elif exceeds "${PORT[total_dropped]-0}" "${PORT[total_packets]-0}" "$PAST_LOSS_LIMIT"; then
      ask_for "ethtool -S $port" "whether its 'dropped' count is loss, as that also counts frames of protocols that the kernel ignores"
    fi
  done
}

advise_for_port() {
  local larger
  if ((${PORT[total_top_cpu]-0} >= ALONE_PERCENT)); then
    caution "one CPU has served ${PORT[total_top_cpu]}% of its interrupts"
    advise "Give each queue's interrupt of $port a CPU of its own, in /proc/irq/N/smp_affinity_list."
  elif ((${PORT[total_top_queue]-0} >= ALONE_PERCENT)); then
    caution "one queue has had ${PORT[total_top_queue]}% of its packets"
    advise "Find why one queue takes the load: a tunnel, a large flow, or the table in 'ethtool -x $port'."
  elif [[ ${PORT[queues]-} == 1 ]] && ((${PORT[queues_max]-1} > 1)); then
    advise "If one CPU is busy with its interrupts, give $port more than its one queue, with a symmetric hash: 'suritune explain nic.queues'."
  fi
  if larger_ring larger; then
    advise "Increase the RX ring of ${PORT[ring]} descriptors, which resets the link: ethtool -G $port rx $larger"
  elif [[ -z ${PORT[ring]-} ]]; then
    advise "See whether 'ethtool -g $port' allows a longer ring, and set it with 'ethtool -G', which resets the link."
  else
    advise "Its ring is at its longest. Look in 'top' for a CPU that is busy with interrupts (si), and check the PCIe link with 'lspci -vv'."
  fi
  advise 'Suricata need not restart, and none of its settings helps here.'
}
