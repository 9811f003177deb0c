# Chooses an AF_PACKET ring's tpacket, block-size and ring-size. Its hooks run inside model/memory/sizing.sh.
import facts/store facts/yaml-keys

# Version 3 holds packets back until a block is done, which an inline pair cannot afford, and needs workers.
choose_tpacket() {
  if is_inline; then
    printf -v "$1" 2
  elif will_run_workers; then
    printf -v "$1" 3
  else
    printf -v "$1" %s "${CAPTURE[tpacket]-2}"
  fi
}

# af_packet_weigh_packet_size WORKERS. With no size given, only defrag's slots can fall short of a large MTU.
af_packet_weigh_packet_size() {
  local tpacket fault snap
  choose_tpacket tpacket
  packet_size_fault fault "${CAPTURE[tpacket]-$tpacket}" "$1" "$workers" && faulty=yes
  snap_length snap "${CAPTURE[tpacket]-$tpacket}" 0 "$1"
  ((snap >= ${PORT[mtu]-1500} + FRAME_OVERHEAD)) || short=1
}

af_packet_claim_ring() {
  local tpacket block snap need least most draws reason rate kept aim
  local threads=${SIZING["$1/threads"]} count=${SIZING["$1/workers"]} pending=${VALUE['max-pending-packets']}
  capture_ring
  NOW+=(["$1/tpacket"]=${RING[tpacket]} ["$1/block-size"]=${RING[block]} ["$1/ring-size"]=${RING[size]})
  ring_reason reason
  kept=$(((RING[size] * RING[count] + threads - 1) / threads))
  choose_tpacket tpacket
  ((tpacket <= RING[tpacket])) || [[ -n $frugal ]] || needs_packed_ring || tpacket=${RING[tpacket]}
  block=${RING[block_allocated]}
  ((tpacket == RING[tpacket])) && ! block_too_small "$tpacket" "$block" || block=$USUAL_BLOCK
  snap_length snap "$tpacket" "${VALUE['default-packet-size']}" "$count"
  ring_geometry "$tpacket" 0 "$block" "$snap"
  CHOSEN+=(["$1/tpacket"]=$tpacket ["$1/block-size"]=$block)
  rate=${SIZING["$1/rate"]}
  [[ $reason != @(loss|past|load) ]] || limit_to_bursts rate
  frames_needed need "$tpacket" "$rate" "$threads"
  if [[ $reason == @(loss|past) ]] && ((need <= kept)); then
    # The bursts are larger than we estimated, so the ring goes on towards what the planned rate needs.
    frames_needed need "$tpacket" "${SIZING["$1/rate"]}" "$threads"
    ((need <= kept)) || need=$((kept + 1))
  fi
  ((need >= RING_LEAST)) || need=$RING_LEAST
  # Suricata raises a ring-size that would leave a port with fewer frames than max-pending-packets.
  power_of_two least $((pending / threads + 1))
  draw_for_rings draws "$count" $((block / RING[per_block] + 1)) "$block"
  most=$(((RING_MOST_BYTES / block - 1) * RING[per_block]))
  aim_for aim "$need"
  ! is_inline || bound_inline_ring "$1"
  add_claim "$1/ring-size" "${NOW["$1/ring-size"]}" "$least" "$need" "$draws" "$most"
  if [[ $reason == layout ]]; then
    power_of_two aim "$kept"
    need=$((need < kept ? need : kept))
  fi
  # An inline ring has no margin above its need.
  ! is_inline || [[ $reason == layout ]] || need=$aim
  [[ -z $reason ]] || ask_memory "$1/ring-size" "$need" "$aim"
}

# Lowers claim_ring's `most` to the delay of the workers' best pace, and its aim to that of the load in hand.
bound_inline_ring() {
  local pace frames bits=${CAPTURE[traffic_bps]-0}
  inline_pace pace "$threads"
  inline_frames frames "$pace"
  most=$((frames + RING[per_block] < most ? frames + RING[per_block] : most))
  ((bits > 0)) && ! has_given_rate || bits=${SIZING["$1/rate"]}
  bits=$((bits / threads / 8 / MEAN_PACKET_BYTES))
  inline_frames frames $((bits < pace ? bits : pace))
  power_of_two aim $((frames / 2 + 1))
  need=$((aim / 2))
}

# af_packet_ring_changes CAPTURE GROUP
af_packet_ring_changes() {
  local key=block-size
  [[ -n ${CHOSEN["$1/tpacket"]-} ]] || return 0
  if [[ ${CHOSEN["$1/tpacket"]} == 2 ]]; then
    key=v2-block-size
    ! differs "$1/tpacket" || values+=(tpacket-v3 no)
  else
    ! differs "$1/tpacket" || values+=(tpacket-v3 yes)
  fi
  if differs "$1/block-size" || { differs "$1/tpacket" && is_written "$key"; }; then
    values+=("$key" "${CHOSEN["$1/block-size"]}")
  fi
  if differs "$1/ring-size" || ring_would_move "$1" "$2"; then values+=(ring-size "${CHOSEN["$1/ring-size"]}"); fi
}

# A ring-size that Suricata derived would change with max-pending-packets or the threads, so it is written out.
ring_would_move() {
  ! is_written ring-size "${NOW["$1/ring-size"]}" || return 1
  [[ $2 == rings ]] || ! differs "${CAPTURE[suricata]-}/max-pending-packets" || return 0
  [[ -n ${LAYOUT[replaced]-} && ${LAYOUT_CAPTURE[threads]-} != "${CAPTURE[threads]-}" ]]
}
