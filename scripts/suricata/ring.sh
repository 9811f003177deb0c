import advice/config advice/resize

recommend 'Size the AF_PACKET ring (ring-size, block-size, tpacket-v3)' advised per-capture by-apply from-yaml method=af-packet
needs=(SURICATA.config CAPTURE.tpacket CAPTURE.ring_size CAPTURE.block_size)
read_from='ss -0 -e, and the af-packet entry for SUBJECT'
expected="TPACKET v3 (v2 inline), a block-size that is a power of two, and a ring-size that buffers $STALL_MS ms of traffic (at most $INLINE_DELAY_MS ms inline)"

judge() {
  local best size waste
  delays=''
  read_memory_settings
  capture_ring
  choose_tpacket best
  show_bytes size "${RING[mapped]}"
  if ((RING[tpacket] == 3 && best == 2)); then
    unmet 'TPACKET v3 delays the packets of an inline pair'
    caused_by suricata.inline
  elif ((RING[tpacket] == 2 && best == 3)) && [[ ${MACHINE[at_ease]-} != yes ]] && needs_packed_ring; then
    unmet "TPACKET v2 uses ${RING[frame]} bytes of the ring for every packet, even a small packet"
  fi
  if ((RING[allocated] > RING[mapped])); then
    show_bytes waste $((RING[count] * (RING[allocated] - RING[mapped])))
    unmet "a block of ${RING[block]} bytes takes ${RING[block_allocated]} bytes of RAM, which wastes $waste"
  fi
  ! block_too_small "${RING[tpacket]}" "${RING[block]}" || unmet "a block of ${RING[block]} bytes truncates the largest packets"
  ((RING[mapped] <= RING_MOST_BYTES)) || unmet "a ring of $size exceeds the kernel's limit of 4 GiB"
  ! is_inline || judge_delay
  [[ -n $delays ]] || judge_length
  [[ -n ${PORT[mtu]-} ]] || ((RING[block] >= LARGEST_PACKET)) || need PORT.mtu
}

# A ring is too small only where there is a reason for a larger one, and the RAM has room.
judge_length() {
  local reason needed rate held="each TPACKET v${RING[tpacket]} ring has a size of $size"
  show_bit_rate rate "${CAPTURE[traffic_bps]-0}"
  ring_reason reason
  case $reason in
    rate) show_bit_rate rate "${OPTION[rate]}" && held+=", and the plan is for a peak of $rate" ;;
    link) held+=", and no load was measured, so the plan is for the link's speed" ;;
    loss) held+=', and a ring overflowed' ;;
    past) held+=', and a ring overflowed in the last day' ;;
    layout) held+=", and the new layout has ${LAYOUT_CAPTURE[threads]} rings instead of ${RING[count]}" ;;
    load)
      frames_needed needed "${RING[tpacket]}" "${CAPTURE[traffic_bps]}" "${RING[count]}"
      held+=", which buffers about $((STALL_MS * RING[frames] / needed)) ms at $rate"
      ;;
    *)
      judge_without_reason
      return
      ;;
  esac
  size_sensor
  use_capture "$subject"
  if ((${CHOSEN["$subject/ring-size"]} > ${NOW["$subject/ring-size"]})); then
    unmet "$held"
  elif is_inline; then
    met "$held; a larger ring would delay packets too long"
  else
    met "$held; the link needs no more, or the RAM allows no more"
  fi
}

judge_without_reason() {
  if workers_fall_behind; then
    not_applicable "$held, and a larger ring would not help: the workers are too busy, or get too little CPU time"
  elif need CAPTURE.traffic_bps && need_window && need CAPTURE.traffic_drops && need_traffic "${CAPTURE[traffic_packets]-0}"; then
    loss_at capture-ring
    doubt_handful "${LOSS[lost]}" "${LOSS[of]}" "the rings dropped ${LOSS[lost]} packets"
    met "$held, which is enough at $rate"
  fi
}

judge_delay() {
  local pace most rate
  inline_pace pace "${LAYOUT_CAPTURE[threads]-${RING[count]}}"
  inline_frames most "$pace"
  ((RING[size] > most + RING[per_block])) || return 0
  show_packet_rate rate "$pace"
  unmet "inline, a full ring of ${RING[size]} frames delays each packet by $((RING[size] * 1000 / pace)) ms at $rate for each worker"
  delays=yes
}

fix() {
  want_sizes "${CAPTURE[suricata]}" rings "$subject"
  [[ -z ${delays-} ]] || ((${CHOSEN["$subject/ring-size"]} < ${NOW["$subject/ring-size"]})) ||
    advise_smaller_rings
}

advise_smaller_rings() {
  advise_edit 'at the top level' 'lower max-pending-packets, because Suricata gives each interface at least that many frames'
  advise_edit "in the af-packet entry for ${CAPTURE[interface]}" 'lower ring-size'
}
