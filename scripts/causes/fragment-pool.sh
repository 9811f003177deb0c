import causes/shared/memcaps

cause 'There is no room for IP fragments' certain stage=memcaps order=430
signs=(defrag.max_frags_reached decoder.event.ipv4.frag_ignored)
reported_by=drops.memcaps
explains=(blocked-memcap)

detect() {
  local fragments cap
  count_fragments fragments
  for cap in defrag.{memcap,max-frags}; do detect_memcap "$cap" "$fragments" fragments; done
}

remedy() { raise_memcaps; }
