import causes/shared/run causes/shared/decoding

recommend 'Decode and parse what is captured' advised measured per-suricata by-hand
read_from='decoder.invalid, capture.errors and app_layer.error'
expect 'under LIMIT of packets undecoded, and a parser that gives up on under LIMIT of flows' "$STRAY_LIMIT" "$PARSER_LIMIT"

judge() {
  local share undecoded flows
  need_window && need_decoded || return
  find_causes
  [[ -z $verdict ]] && need_seen undecoded parser-errors || return 0
  # Only AF_PACKET has this counter.
  [[ -z ${COUNTER['now/capture.afpacket.polls']-} ]] || need_seen untaken || return 0
  weigh_undecoded
  undecoded=$share
  weigh_parser_errors
  met "$undecoded could not be decoded, and a parser gave up on $share"
}
