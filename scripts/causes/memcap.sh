import causes/shared/memcaps

title='A memcap is reached'
signs=(http.memcap ftp.memcap defrag.max_trackers_reached)
reported_by=drops.memcaps
order=440
certainty=certain
explains=(blocked-memcap)

detect() {
  local cap
  for cap in "${HIT_MEMCAPS[@]}"; do
    [[ $cap != app-layer.* ]] || detect_memcap "$cap" "${COUNTER['tcp.sessions']-0}" ''
  done
}

remedy() { raise_memcaps; }
