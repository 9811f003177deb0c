cause 'The workers wait for swapped pages' likely stage=capture-ring order=230
reported_by=drops.capture
explains=(overflow)

# Idle pages stay in swap for good, so in a paste it takes a lack of RAM too: under this much available, or kswapd at work.
SHORT_PERCENT=5
SWAPPED_BYTES=$((256 << 20))

detect() {
  if is_swapping; then
    evidence "the machine swaps, and workers waited for the disk ${CAPTURE[load_faults]} times"
  elif ((${MACHINE[top_swapped]-0} >= SWAPPED_BYTES && (${MACHINE[top_available]-100} < SHORT_PERCENT || ${MACHINE[top_reclaim]-0} >= STALLED_PERCENT))); then
    text=${MACHINE[top_available]:+, ${MACHINE[top_available]}% of the RAM is available}${MACHINE[top_reclaim]:+, and kswapd is ${MACHINE[top_reclaim]}% busy}
    evidence "$((MACHINE[top_swapped] >> 20)) MiB are in swap$text"
  fi
}

remedy() {
  caused_by suricata.memory
  advise 'Free or add RAM, or lower the memcaps, until si and so stay at 0 in vmstat 1.'
}
