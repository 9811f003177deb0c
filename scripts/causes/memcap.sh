import causes/shared/memcaps

title='A memcap is reached'
reported_by=drops.memcaps
order=440
certainty=certain
explains=(blocked-memcap)

detect() {
  local cap
  for cap in app-layer.protocols.{http,ftp}.memcap; do detect_memcap "$cap" "${COUNTER['tcp.sessions']-0}" ''; done
}

remedy() { raise_memcaps; }
