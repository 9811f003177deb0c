recommend "Set DPDK's mtu for the largest frames" required per-capture by-hand method=dpdk
needs=(CAPTURE.entries)
read_from='mtu under dpdk.interfaces, and capture.dpdk.ierrors'
import advice/config advice/loss advice/methods/dpdk
expect 'under LIMIT of frames refused by the NIC' "$OVERSIZE_LIMIT"

# RTE_ETHER_MIN_MTU and RTE_ETHER_MAX_JUMBO_FRAME_LEN
LEAST_MTU=68
MOST_MTU=16128

is_valid_mtu() { ((mtu >= LEAST_MTU && mtu <= MOST_MTU)); }

judge() {
  local mtu share
  need_primary || return 0
  entry_number mtu mtu 1500
  is_valid_mtu || { unmet "Suricata would not start again: mtu is $mtu, but must be between $LEAST_MTU and $MOST_MTU" && return; }
  need_window && need CAPTURE.traffic_refused CAPTURE.traffic_packets || return 0
  if too_many "${CAPTURE[traffic_refused]}" "${CAPTURE[traffic_packets]}" frames "$OVERSIZE_LIMIT"; then
    unmet "mtu is $mtu, and the NIC refused $share as too long or damaged"
  elif need_traffic "${CAPTURE[traffic_packets]}"; then
    doubt_handful "${CAPTURE[traffic_refused]}" "${CAPTURE[traffic_packets]}" "the NIC refused $share"
    met "mtu is $mtu, and the NIC refused $share"
  fi
}

# One counter has both kinds of frame, so no step is planned.
fix() {
  local mtu
  entry_number mtu mtu 1500
  if ! is_valid_mtu; then
    advise_edit "in the dpdk entry for ${CAPTURE[interface]}" "set 'mtu: 1500', or 'mtu: $JUMBO_MTU' for jumbo frames"
    return
  elif ((mtu < JUMBO_MTU)); then
    advise_edit "in the dpdk entry for ${CAPTURE[interface]}" "set 'mtu: $JUMBO_MTU' if the mirrored traffic has jumbo frames"
    advise "That makes the mempool four times larger, so run 'suritune apply --only dpdk.hugepages' before the restart."
  fi
  advise 'If the frames are not too long, check the cable and the transceivers.'
}
