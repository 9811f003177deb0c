import lib/memory/resize

title='Give each worker a ring that outlasts a stall'
level=advised
about=capture
fixed_by=apply
needs=(SURICATA.config CAPTURE.tpacket CAPTURE.ring_size CAPTURE.block_size)
read_from='ss -0 -e, and the af-packet entry for SUBJECT'
expected="TPACKET v3 (v2 inline), blocks of a power of two, and rings that hold $STALL_MS ms of traffic"

judge() {
  local best size waste
  read_memory_settings
  capture_ring
  choose_tpacket best
  show_bytes size "${RING[mapped]}"
  if ((RING[tpacket] == 3 && best == 2)); then
    unmet 'TPACKET v3 holds back the packets of an inline pair'
    caused_by suricata.inline
  elif ((RING[tpacket] == 2 && best == 3)) && [[ ${MACHINE[at_ease]-} != yes ]]; then
    unmet "TPACKET v2 spends ${RING[frame]} bytes of ring on every packet, however small"
  fi
  if ((RING[allocated] > RING[mapped])); then
    show_bytes waste $((RING[count] * (RING[allocated] - RING[mapped])))
    unmet "a block of ${RING[block]} bytes takes ${RING[block_allocated]} of RAM, which wastes $waste"
  fi
  ! block_too_small "${RING[tpacket]}" "${RING[block]}" || unmet "a block of ${RING[block]} bytes cuts the largest packets"
  ((RING[mapped] <= RING_MOST_BYTES)) || unmet "a ring of $size is past the kernel's limit of 4 GiB"
  judge_length
}

# A short ring is a finding where packets are lost, or the load is no longer modest.
judge_length() {
  local needed rate frames=${RING[frames]} held="each TPACKET v${RING[tpacket]} ring holds $size"
  if [[ -n ${MACHINE[planning]-} && -n ${OPTION[rate]-}${LAYOUT[replaced]-} ]]; then
    held+=', and the plan is for a peak, not for the load of the moment'
    judge_against_sizing
    return
  fi
  need CAPTURE.traffic_bps || return
  frames_needed needed "${RING[tpacket]}" "${CAPTURE[traffic_bps]}" "${RING[count]}"
  show_bit_rate rate "${CAPTURE[traffic_bps]}"
  if [[ ${MACHINE[at_ease]-} != yes ]] && ((frames < needed)); then
    held+=", about $((STALL_MS * frames / needed)) ms at $rate"
  elif [[ ${MACHINE[losing]-} == yes ]] && ((${CAPTURE[traffic_drops]-0})); then
    held+=', and packets found it full'
  else
    met "$held, enough at $rate"
    return
  fi
  judge_against_sizing
}

judge_against_sizing() {
  size_sensor
  if ((${CHOSEN["$subject/ring-size"]} > ${NOW["$subject/ring-size"]})); then
    unmet "$held"
  else
    met "$held; that is all that the link calls for or the RAM allows"
  fi
}

fix() {
  want_sizes "${CAPTURE[suricata]}" rings "$subject"
}
