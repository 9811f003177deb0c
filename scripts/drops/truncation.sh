import causes/shared/run

recommend 'Capture whole packets, with correct checksums' required measured per-suricata by-hand
read_from='the trunc_pkt events and tcp.invalid_checksum'
expect 'under 0.1% of packets truncated, and under LIMIT of TCP packets with a bad checksum' "$CHECKSUM_LIMIT"

judge() {
  need_window && need_decoded || return
  local packets=${COUNTER['decoder.pkts']} bad=${COUNTER['lost/checksums']-0} cut=${COUNTER['lost/cut']-0} cut_share bad_share
  find_causes
  share_of cut_share "$cut" "$packets" packets
  share_of bad_share "$bad" "${COUNTER['decoder.tcp']-0}" 'TCP packets'
  doubt_handful "$cut" "$packets" "$cut_share were truncated"
  doubt_handful "$bad" "${COUNTER['decoder.tcp']-0}" "$bad_share had a bad checksum"
  [[ -z ${COUNTER['unseen/cut']-} ]] || unread "packets that are truncated are not counted: ${COUNTER['unseen/cut']}"
  need_seen checksums
  met "$cut_share were truncated, and $bad_share had a bad checksum"
}
