import causes/shared/memcaps

title='There is no memory to reassemble TCP streams'
signs=(tcp.segment_memcap_drop tcp.insert_data_normal_fail)
reported_by=drops.memcaps
order=420
stage=reassembly
certainty=certain
explains=(blocked-memcap)

detect() {
  local fill
  reassembly_fill fill
  ((${COUNTER['lost/segment-pool']-0} || ${fill:-0} >= REASSEMBLY_FULL)) || certainty=likely
  detect_memcap stream.reassembly.memcap "${COUNTER['decoder.tcp']-0}" 'TCP packets'
}

remedy() { raise_memcaps; }
