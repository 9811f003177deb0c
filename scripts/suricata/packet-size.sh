import advice/resize

recommend 'Leave default-packet-size unset, so that it follows the MTU' required per-capture by-apply method=af-packet
needs=(SURICATA.config CAPTURE.tpacket PORT.mtu)
read_from='default-packet-size in suricata --dump-config, and the MTU of SUBJECT'
expected='the snap length is just large enough for a full frame, as it normally is when default-packet-size is unset'

judge() {
  local fault='' snap cost setting
  count_memory "${CAPTURE[suricata]}"
  use_capture "$subject"
  capture_ring
  snap_length snap "${RING[tpacket]}" "${VALUE['default-packet-size']}" "${RING[threads]}"
  setting="default-packet-size is $snap"
  ((${VALUE['default-packet-size']})) || setting="the snap length is $snap"
  packet_size_fault fault "${RING[tpacket]}" "${RING[threads]}" "${MEMORY[workers]}"
  case $fault/${RING[tpacket]} in
    short/2) unmet "$setting and the MTU is ${PORT[mtu]}, so TPACKET v2 truncates longer frames" ;;
    short/3) caution "$setting and the MTU is ${PORT[mtu]}, so the AF_PACKET ring stores fewer full-size frames than ring-size says" ;;
    wide/*) caution "$setting, so every ring slot and packet buffer is far larger than an MTU of ${PORT[mtu]} needs" ;;
    pooled/*)
      show_bytes cost $((snap * ${VALUE['max-pending-packets']} * MEMORY[workers]))
      caution "$setting, which adds $cost of unused buffers to the packet pools"
      ;;
    *) met "$setting, which covers an MTU of ${PORT[mtu]}" ;;
  esac
}

fix() {
  local instance=${CAPTURE[suricata]}
  size_sensor
  ! differs "$instance/default-packet-size" || want_sizes "$instance" rings
  # The fix is shared with a lack of RAM, but that cuts no frame and must not hide it.
  [[ ${verdict-} != fail ]] || causes=()
}
