import advice/nic
recommend 'Moderate interrupts to suit the ring' advised practice per-port by-apply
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
    unseen "it waits $usecs us, which is too long for small packets, and the traffic was not seen"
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
    if [[ ${PORT[profile]} == basic ]]; then
      :
    elif [[ ${MACHINE[losing]-} == yes ]]; then
      unmet 'moderation is adaptive, which reacts late to a burst, and packets are being lost'
    elif [[ -z ${MACHINE[losing]-} ]]; then
      unseen 'moderation is adaptive, which matters only while packets are lost, and the counters were not seen'
    fi
    met 'moderation is adaptive'
    return
  fi
  if ((usecs == 0)) && [[ ${CAPTURE[inline]-} != yes ]]; then
    unmet 'moderation is off, so every packet can cost an interrupt'
  elif [[ -n $half_full ]] && ((usecs > half_full && usecs > LEAST_USECS)); then
    unmet "it waits $usecs us, and the link can fill half of the ring in $half_full us"
  elif ((usecs > USUAL_USECS)) && [[ ${CAPTURE[inline]-} == yes ]]; then
    unmet "it delays forwarded packets by up to $usecs us"
  elif ((usecs > LEAST_USECS)); then
    need_evidence_for_wait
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
