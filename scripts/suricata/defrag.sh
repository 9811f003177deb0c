import advice/methods/af-packet advice/resize

recommend 'Keep fragments with their flow' advised per-capture by-apply from-yaml method=af-packet
needs=(SURICATA.config CAPTURE.cluster_type CAPTURE.threads)
read_from="af-packet's entry for SUBJECT, ss -0 -e, and Suricata's defrag counters"
expected="kernel defrag with TPACKET v3 for passive cluster_flow, and room for every fragment"

MIB=$((1 << 20))

judge() {
  parted='' no_tracker=0 no_room=0
  if is_inline; then
    not_applicable 'an inline pair must forward fragments as they came'
  elif ((CAPTURE[threads] == 1)); then
    met 'one worker reads every fragment'
  elif [[ ${CAPTURE[cluster_type]} != cluster_flow ]]; then
    met "with ${CAPTURE[cluster_type]} the defrag key is not read, and the card's hash fields place fragments"
  elif need CAPTURE.defrag CAPTURE.tpacket; then
    judge_kernel_defrag
  fi
  judge_limits
}

judge_kernel_defrag() {
  local limit
  if [[ ${CAPTURE[defrag]} == no ]]; then
    unmet 'kernel defrag is off, so fragments, which lack ports, reach another worker than their flow'
  elif joined_limit limit; then
    broken "TPACKET v${CAPTURE[tpacket]} cuts joined fragments at $limit bytes, so no rule sees a longer datagram"
  else
    met 'the kernel joins IPv4 fragments before it chooses a worker'
    return
  fi
  parted=yes
  [[ ${SURICATA[runmode]-workers} != workers ]] || return 0
  advise 'Use the workers run mode, which TPACKET v3 needs; then audit again.'
}

judge_limits() {
  need COUNTER.window || return
  no_tracker=${COUNTER['lost/defrag.memcap']-0} no_room=${COUNTER['lost/defrag.max-frags']-0}
  ((no_tracker == 0)) || unmet "$no_tracker fragments found no tracker within defrag.memcap"
  ((no_room == 0)) || unmet "$no_room fragments were over defrag.max-frags"
  ((no_tracker)) || need_seen defrag.memcap
  if ((${COUNTER['defrag.ipv4.fragments']-0} + ${COUNTER['defrag.ipv6.fragments']-0} == 0)); then
    is_inline || met 'no fragment reached Suricata to try its own limits'
  elif [[ -z ${COUNTER['lost/defrag.max-frags']-} ]]; then
    unseen "fragments over defrag.max-frags are not counted; set 'stats.decoder-events: yes'"
  fi
}

fix() {
  [[ -z ${parted-} ]] || want_whole_datagrams
  read_memory_settings
  ((${no_tracker-0} == 0)) ||
    want_in_file "${CAPTURE[suricata]}" defrag.memcap "$((2 * ((${VALUE['defrag.memcap']} + MIB - 1) / MIB)))mb"
  ((${no_room-0} == 0)) || want yaml "${CAPTURE[suricata]}" defrag.max-frags $((2 * ${VALUE['defrag.max-frags']}))
}
