title='The workers wait for swapped pages'
reported_by=drops.capture
order=230
stage=capture-ring
certainty=likely
explains=(overflow)
needs=(MACHINE.swap_in CAPTURE.load_faults)

detect() { is_swapping && evidence "the machine swaps, and workers waited for the disk ${CAPTURE[load_faults]} times"; }

remedy() {
  caused_by suricata.memory
  advise 'Free or add RAM, or lower the memcaps, until si and so stay at 0 in vmstat 1.'
}
