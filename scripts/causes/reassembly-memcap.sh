import causes/shared/memcaps

cause 'There is no memory to reassemble TCP streams' certain stage=reassembly order=420
signs=(tcp.segment_memcap_drop tcp.insert_data_normal_fail)
reported_by=drops.memcaps
explains=(blocked-memcap)

detect() {
  local fill
  reassembly_fill fill
  ((${COUNTER['lost/segment-pool']-0} || ${fill:-0} >= REASSEMBLY_FULL)) || certainty=likely
  detect_memcap stream.reassembly.memcap "${COUNTER['decoder.tcp']-0}" 'TCP packets'
}

remedy() { raise_memcaps; }
