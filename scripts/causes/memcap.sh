import causes/shared/memcaps

cause 'A memcap is reached' certain order=440
signs=(http.memcap ftp.memcap defrag.max_trackers_reached)
reported_by=drops.memcaps
explains=(blocked-memcap)

detect() {
  local cap
  for cap in "${HIT_MEMCAPS[@]}"; do
    [[ $cap != app-layer.* ]] || detect_memcap "$cap" "${COUNTER['tcp.sessions']-0}" ''
  done
}

remedy() { raise_memcaps; }
