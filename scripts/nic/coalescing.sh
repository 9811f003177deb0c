import nic
title='Moderate interrupts to suit the ring'
level=advised
about=port
fixed_by=apply
nature=practice
read_from='ethtool -c SUBJECT'
expected='interrupts in batches, and well before the ring fills'

# SEPTun's value; Red Piranha's is 150. time_ring lowers it for a short ring. Experiment coalescing.
USUAL_USECS=100
# Below this, batches are too small to save much (judged).
LEAST_USECS=10
# An inline port adds the wait to every packet's latency (judged).
INLINE_USECS=20
# Where the traffic's own was not seen.
PACKET_BYTES=800

is_adaptive() {
  use_driver
  [[ ${PORT[coalesce_adaptive]-} == on || ,${DRIVER[dynamic_usecs]-}, == *,${PORT[coalesce_usecs]},* ]]
}

# Sets `half_full`: the microseconds in which the link, at full rate, fills half of each ring.
time_ring() {
  local bytes=$PACKET_BYTES
  half_full=
  [[ -n ${PORT[ring]-} && -n ${PORT[speed]-} ]] || return 0
  ((${PORT[traffic_pps]-0} == 0 || ${PORT[traffic_bps]-0} == 0)) || bytes=$((PORT[traffic_bps] / 8 / PORT[traffic_pps]))
  half_full=$((PORT[ring] * ${PORT[queues_used]-1} * bytes * 8 / 2 / PORT[speed]))
}

judge() {
  local half_full usecs=${PORT[coalesce_usecs]-}
  if [[ ${PORT[virtual]-} == yes ]]; then
    not_applicable 'the host decides when a virtual port interrupts'
    return
  fi
  has_control coalesce 'the driver has no interrupt moderation' && need PORT.coalesce_usecs || return 0
  time_ring
  if is_adaptive; then
    [[ ${PORT[profile]} == basic || ${MACHINE[losing]-} != yes ]] ||
      unmet 'moderation is adaptive, which reacts late to a burst, and packets are being lost'
    met 'moderation is adaptive'
    return
  fi
  if ((usecs == 0)) && [[ ${CAPTURE[inline]-} != yes ]]; then
    unmet 'moderation is off, so every packet can cost an interrupt'
  elif [[ -n $half_full ]] && ((usecs > half_full && usecs > LEAST_USECS)); then
    unmet "it waits $usecs us, and the link can fill half of the ring in $half_full us"
  elif ((usecs > USUAL_USECS)) && [[ ${CAPTURE[inline]-} == yes ]]; then
    unmet "it delays forwarded packets by up to $usecs us"
  fi
  met "it waits up to $usecs us before it interrupts"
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
