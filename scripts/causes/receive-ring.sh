import advice/ring

cause "The host empties the RX ring too slowly" certain sensor-only stage=receive-ring order=1300
signs=(rx_dropped rx_out_of_buffer)
reported_by=drops.nic-overflow

detect() {
  port_loses_most_in host || return 0
  if ring_counts_too oversize; then
    advise "This kernel counts both in ${LOSS[by]}. First compare the MTU of $subject, ${PORT[mtu]-?}, with the longest frame on the mirrored network."
    blame_host "$share were too long or found no free descriptor, by ${LOSS[by]}"
  else
    blame_host "$share found no free descriptor, by ${LOSS[by]}"
    ! ring_counts_too card ||
      advise "As $subject is set now, the same counter also shows a slow bus. If the loss stays, check the link with 'lspci -vv -s ${PORT[pci]-ADDRESS}'."
  fi
}

blame_host() {
  local cpu larger busiest='' most=0
  cpus_union cpu "${PORT[irq_effective]-${PORT[irq_cpus]-}}"
  for cpu in $cpu; do
    ((${CPU_SOFTIRQ[$cpu]-0} <= most)) || most=${CPU_SOFTIRQ[$cpu]} busiest=$cpu
  done
  if ((most >= SATURATED_PERCENT)); then
    unmet "$1: CPU $busiest spends $most% of its time on interrupts"
    caused_by nic.queues nic.irq-affinity
    advise "Distribute $subject over more queues and CPUs, with a symmetric hash. If it has all the queues that it can, divide the traffic between more interfaces."
  elif larger_ring larger; then
    unmet "$1: bursts overrun a ring of ${PORT[ring]-0} descriptors"
    caused_by nic.ring
    advise "Increase the RX ring, which resets the link: ethtool -G $subject rx $larger"
  else
    unmet "$1: its interrupts are served too late"
    caused_by nic.coalescing isolation.idle-states
    advise "Shorten the interrupt delay ('ethtool -c $subject'), and keep its interrupt CPUs out of deep idle states and free of other work."
  fi
}
