import causes/shared/run advice/nic advice/ring

title='Keep the card and its rings from overflowing'
level=required
about=port
nature=measured
fixed_by=operator
needs=(PORT.traffic_packets)
read_from='ethtool -S SUBJECT'
show_limit tolerated "$LOSS_LIMIT"
expected="under $tolerated of packets lost in the card or for want of a descriptor"

judge() {
  local host=${PORT[lost_host]-0} card=${PORT[lost_card]-0} share doubt=''
  local packets=$((PORT[traffic_packets] + host + card))
  share_of share $((host + card)) "$packets" packets
  if ! exceeds $((host + card)) "$packets" "$LOSS_LIMIT"; then
    need_loss_counters host card || return 0
    if [[ -z ${PORT[lost_host]-} ]]; then
      unseen "the loss counters of ${PORT[driver]} are unknown; look in 'ethtool -S $subject'"
    elif need_traffic "$packets"; then
      [[ ${PORT[virtual]-} != yes ]] || share+=', as far as a virtual port can tell,'
      doubt_handful $((host + card)) "$packets" "$share were lost"
      met_for_suricata "$share were lost"
    fi
  elif ((host >= card)) && [[ ${PORT[lost_host_or]-} == oversize ]]; then
    symptom receive-ring
    advise "This kernel counts both in ${PORT[lost_host_by]}. First compare the MTU of $subject, ${PORT[mtu]-?}, with the longest frame on the mirrored network."
    blame_host "$share were too long or found no free descriptor, by ${PORT[lost_host_by]}"
  elif ((host >= card)); then
    symptom receive-ring
    blame_host "$share found no free descriptor, by ${PORT[lost_host_by]}"
    [[ ${PORT[lost_host_or]-} != card ]] ||
      advise "As $subject is set now, the same counter also shows a slow bus. If the loss stays, check the link with 'lspci -vv -s ${PORT[pci]-ADDRESS}'."
  elif [[ ${DRIVER[lost_card_means]-} == quota ]]; then
    unmet "$share were over the cloud's quota, by ${PORT[lost_card_by]}"
    symptom cloud-quota
    advise 'Move to an instance type with a higher network allowance, or mirror less to this one.'
  else
    unmet "$share overflowed the card's own buffer, by ${PORT[lost_card_by]}"
    [[ ${PORT[driver_known]-} == yes ]] || doubt=' Some cards also count a full ring here: try more queues or a longer ring.'
    caused_by hardware.pcie-link bios.aspm nic.queues
    advise "The card could not move packets to memory fast enough. Check the speed and width of its link ('lspci -vv -s ${PORT[pci]-ADDRESS}') and turn ASPM off.$doubt"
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
    advise "Spread $subject over more queues and CPUs, with a symmetric hash. If it has all the queues that it can, divide the feed between more ports."
  elif larger_ring larger; then
    unmet "$1: bursts overrun a ring of ${PORT[ring]-0} descriptors"
    caused_by nic.ring
    advise "Lengthen the ring, which resets the link: ethtool -G $subject rx $larger"
  else
    unmet "$1: its interrupts are served too late"
    caused_by nic.coalescing isolation.idle-states
    advise "Shorten the interrupt delay ('ethtool -c $subject'), and keep its interrupt CPUs out of deep idle states and free of other work."
  fi
}
