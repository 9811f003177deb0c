# The header fields that the receive hash covers. Keys: tcp4, udp4, tcp6, udp6 (sd, sdfn).
setting hash-fields 80 live port volatile profile lost-in-reset

hash_fields_describe() {
  local port=$1
  while shift && (($#)); do
    by_command ethtool -N "$port" rx-flow-hash "$1" "$2"
    shift
  done
}

hash_fields_read() {
  local type types=(tcp4 udp4 tcp6 udp6)
  (($# == 1)) || types=("${!asked[@]}")
  for type in "${types[@]}"; do tool ethtool -n "$1" rx-flow-hash "$type"; done >"$WORK/ethtool" 2>"$WORK/ethtool.error"
  # A driver that does not show them has none to lose.
  parse_query fields || (($# == 1)) || return
  for type in "${types[@]}"; do from_ethtool "$type" "fields_$type"; done
}
