import model/memcap-hits

cause 'TCP streams have too many gaps to be reassembled' likely stage=reassembly order=450
signs=(tcp.insert_data_normal_fail tcp.reassembly_region_cap)
reported_by=drops.memcaps
explains=(blocked-memcap)

detect() {
  local fill lost=${COUNTER['lost/stream.reassembly.memcap']-0} packets=${COUNTER['decoder.tcp']-0}
  ! was_found reassembly-memcap || return 0
  reassembly_fill fill
  if too_many "$lost" "$packets" 'TCP packets' "$LOSS_LIMIT"; then
    show_growth text stream.reassembly.memcap
    unmet "$share could not be stored for reassembly, with no more than $fill% of its memcap in use: $text"
  fi
  doubt_handful "$lost" "$packets" "$share could not be stored for reassembly"
  [[ -n $fill ]] || ((lost == 0)) || unread "$share could not be stored for reassembly, and the use of its memcap is unknown"
}

remedy() {
  caused_by drops.capture drops.nic-overflow drops.wrong-thread drops.gaps
  advise 'A stream can have only stream.reassembly.max-regions parts (8 by default) between its gaps. Fix the loss or reordering that causes the gaps, or else double that setting.'
}
