import causes/shared/rings

title='Bursts overrun a small AF_PACKET ring'
signs=(capture.kernel_drops)
reported_by=drops.capture
order=280
stage=capture-ring
certainty=likely
explains=(overflow)
methods=(af-packet)
needs=(CAPTURE.load_busy)

detect() { overflows_at_ease && ring_is_short && evidence "$text, so bursts or short pauses overran a ring-size of ${NOW["$subject/ring-size"]}"; }

remedy() {
  caused_by suricata.ring
  want_sizes "${CAPTURE[suricata]}" rings "$subject"
}
