recommend "Set DPDK's mtu for the largest frames" required per-capture by-hand method=dpdk
needs=(CAPTURE.entries)
read_from='mtu under dpdk.interfaces, and capture.dpdk.ierrors'
import advice/config advice/loss advice/methods/dpdk
expect 'under LIMIT of frames refused by the NIC' "$OVERSIZE_LIMIT"

JUMBO_MTU=9000

judge() {
  local mtu share
  need_primary && need_window && need CAPTURE.traffic_refused CAPTURE.traffic_packets || return 0
  entry_number mtu mtu 1500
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
  if ((mtu < JUMBO_MTU)); then
    advise_edit "in the dpdk entry for ${CAPTURE[interface]}" "set 'mtu: $JUMBO_MTU' if the mirrored traffic has jumbo frames"
    advise "That makes the mempool four times larger, so run 'suritune apply --only dpdk.hugepages' before the restart."
  fi
  advise 'If the frames are not too long, check the cable and the transceivers.'
}
