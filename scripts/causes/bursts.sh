import causes/shared/rings

cause 'Bursts overrun a small AF_PACKET ring' likely method=af-packet stage=capture-ring order=280
signs=(capture.kernel_drops)
reported_by=drops.capture
explains=(overflow)

detect() {
  overflows_at_ease && ring_is_short || return 0
  local size=${NOW["$subject/ring-size"]-${CAPTURE[ring_size]-}}
  if [[ -n $size ]]; then
    evidence "$text, so bursts or short pauses overran a ring-size of $size"
  else
    evidence "$text, so bursts or short pauses overran the rings, whose size is unknown"
    ask_for 'suricata --dump-config | grep af-packet' 'the size of the rings'
  fi
}

remedy() {
  caused_by suricata.ring
  if from_statistics; then
    local size=${CAPTURE[ring_size]-0} unseen=''
    ((size)) || unseen=', or double it if it is that large already'
    name_port text "$subject"
    advise "In suricata.yaml, under af-packet, set 'ring-size: $((size > AMPLE_RING / 2 ? 2 * size : AMPLE_RING))' for $text$unseen. Then restart Suricata. More workers or fewer rules will not help."
  else
    want_sizes "${CAPTURE[suricata]}" rings "$subject"
  fi
}
