import advice/methods/af-packet advice/resize

recommend 'Keep IP fragments with their flow (defrag)' advised per-capture by-apply from-yaml method=af-packet
needs=(SURICATA.config CAPTURE.cluster_type CAPTURE.threads)
read_from="the af-packet entry for SUBJECT, ss -0 -e, and Suricata's defrag counters"
expected="a passive cluster_flow capture uses 'defrag: yes' with TPACKET v3, and no fragment exceeds Suricata's defrag limits"

MIB=$((1 << 20))

judge() {
  parted='' no_tracker=0 no_room=0
  if is_inline; then
    not_applicable 'an inline pair must forward fragments unchanged'
  elif ((CAPTURE[threads] == 1)); then
    met 'one worker reads every fragment'
  elif [[ ${CAPTURE[cluster_type]} != cluster_flow ]]; then
    met "with ${CAPTURE[cluster_type]} Suricata ignores the defrag key, and the NIC's RSS hash fields choose the worker for each fragment"
  elif need CAPTURE.defrag CAPTURE.tpacket; then
    judge_kernel_defrag
  fi
  judge_limits
}

judge_kernel_defrag() {
  local limit
  if [[ ${CAPTURE[defrag]} == no ]]; then
    unmet 'kernel defrag is off, so fragments are hashed without TCP or UDP ports and can reach a different worker than the other packets of their flow'
  elif joined_limit limit; then
    broken "TPACKET v${CAPTURE[tpacket]} truncates reassembled datagrams at $limit bytes, so rules miss any longer datagram"
  else
    met 'the kernel reassembles IPv4 fragments before it chooses a worker'
    return
  fi
  parted=yes
  [[ ${SURICATA[runmode]-workers} != workers ]] || return 0
  advise 'TPACKET v3 needs the workers run mode. Fix suricata.runmode, and then run the audit again.'
}

judge_limits() {
  need COUNTER.window || return
  no_tracker=${COUNTER['lost/defrag.memcap']-0} no_room=${COUNTER['lost/defrag.max-frags']-0}
  ((no_tracker == 0)) || unmet "$no_tracker fragments got no tracker because defrag.memcap was full"
  ((no_room == 0)) || unmet "$no_room fragments were over the defrag.max-frags limit"
  ((no_tracker)) || need_seen defrag.memcap
  if ((${COUNTER['defrag.ipv4.fragments']-0} + ${COUNTER['defrag.ipv6.fragments']-0} == 0)); then
    is_inline || met 'no fragment reached Suricata, so its defrag limits were not tested'
  elif [[ -z ${COUNTER['lost/defrag.max-frags']-} ]]; then
    unseen "fragments over defrag.max-frags are not counted, because stats.decoder-events is off"
  fi
}

fix() {
  [[ -z ${parted-} ]] || want_whole_datagrams
  read_memory_settings
  ((${no_tracker-0} == 0)) ||
    want_in_file "${CAPTURE[suricata]}" defrag.memcap "$((2 * ((${VALUE['defrag.memcap']} + MIB - 1) / MIB)))mb"
  ((${no_room-0} == 0)) || want yaml "${CAPTURE[suricata]}" defrag.max-frags $((2 * ${VALUE['defrag.max-frags']}))
}
