import advice/nic
recommend 'Set interrupt coalescing (ethtool -C rx-usecs)' advised practice per-port by-apply
read_from='ethtool -c SUBJECT'
expected='an rx-usecs that collects packets into batches, but is too short for the RX ring to fill'

# SEPTun's value; Red Piranha's is 150. time_ring lowers it for a short ring. Experiment coalescing.
USUAL_USECS=100
# Below this, batches are too small to save much (judged).
LEAST_USECS=10
# An inline port adds the wait to every packet's latency (judged).
INLINE_USECS=20
# Where the traffic's own was not seen.
PACKET_BYTES=800
SMALLEST_PACKET_BYTES=64

is_adaptive() {
  [[ ${PORT[coalesce_adaptive]-} == on || ,${DRIVER[dynamic_usecs]-}, == *,${PORT[coalesce_usecs]},* ]]
}

# time_ring [BYTES]: sets `half_full`, the microseconds in which the link, at full rate, fills half of each ring.
time_ring() {
  local bytes=${1-$PACKET_BYTES}
  half_full=
  [[ -n ${PORT[ring]-} && -n ${PORT[speed]-} ]] || return 0
  ((${PORT[traffic_pps]-0} == 0 || ${PORT[traffic_bps]-0} == 0)) || bytes=$((PORT[traffic_bps] / 8 / PORT[traffic_pps]))
  half_full=$((PORT[ring] * ${PORT[queues_used]-1} * bytes * 8 / 2 / PORT[speed]))
}

# Whether a wait is too long depends on the ring, the link, the packets' size and the copy mode.
need_evidence_for_wait() {
  need_settings ring && need PORT.speed || return 0
  ((usecs <= USUAL_USECS)) || [[ -z ${SURICATA[pid]-} ]] || need CAPTURE.copy_mode || return 0
  time_ring "$SMALLEST_PACKET_BYTES"
  ((usecs <= ${half_full:-usecs})) || [[ -n ${PORT[traffic_bps]-} ]] ||
    unseen "rx-usecs is $usecs, which is too long for small packets, and the packet size could not be measured"
}

judge() {
  local half_full usecs=${PORT[coalesce_usecs]-}
  if [[ ${PORT[virtual]-} == yes ]]; then
    not_applicable 'the host controls the interrupts of a virtual interface'
    return
  fi
  has_control coalesce 'the driver does not support interrupt coalescing' && need PORT.coalesce_usecs || return 0
  time_ring
  if is_adaptive; then
    if [[ ${PORT[profile]} == basic ]]; then
      :
    elif [[ ${MACHINE[losing]-} == yes ]]; then
      unmet 'the sensor drops packets, and coalescing is adaptive, which reacts late to a burst'
    elif [[ -z ${MACHINE[losing]-} ]]; then
      unseen 'coalescing is adaptive, which matters only if the sensor drops packets, and the drop counters could not be read'
    fi
    met 'coalescing is adaptive'
    return
  fi
  if ((usecs == 0)) && [[ ${CAPTURE[inline]-} != yes ]]; then
    unmet 'coalescing is off, so every packet can cause an interrupt'
  elif [[ -n $half_full ]] && ((usecs > half_full && usecs > LEAST_USECS)); then
    unmet "rx-usecs is $usecs, but traffic at line rate fills half of the RX ring in $half_full us"
  elif ((usecs > USUAL_USECS)) && [[ ${CAPTURE[inline]-} == yes ]]; then
    unmet "coalescing delays forwarded packets by up to $usecs us"
  elif ((usecs > LEAST_USECS)); then
    need_evidence_for_wait
  fi
  met "the NIC waits up to $usecs us before it raises an interrupt"
}

fix() {
  local half_full usecs=$USUAL_USECS values=()
  time_ring
  [[ ${CAPTURE[inline]-} != yes ]] || usecs=$INLINE_USECS
  # Intel's cards count in steps of two.
  [[ -z $half_full ]] || ((usecs <= half_full)) || usecs=$((half_full / 2 * 2))
  ((usecs >= LEAST_USECS)) || usecs=$LEAST_USECS
  [[ ${PORT[coalesce_adaptive]-} != on ]] || values=(adaptive-rx off)
  want coalesce "$subject" "${values[@]}" rx-usecs "$usecs"
}
