toy_count_ring() {
  local bytes=$((CAPTURE[ring_size] * 2048))
  RING=([count]=${CAPTURE[threads]} [mapped]=$bytes [allocated]=$bytes [details]="slots=${CAPTURE[ring_size]}")
}
