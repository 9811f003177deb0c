import causes/shared/memcaps

cause 'The flow table is full' certain stage=memcaps order=400
signs=(flow.memcap flow.emerg_mode_entered)
reported_by=drops.memcaps
explains=(blocked-memcap)

# One emergency shortens the timeouts of every flow.
detect() {
  local severe=${COUNTER['lost/flow-emergency']-0}
  ! exceeds "${COUNTER['lost/evicted']-0}" "${COUNTER['flow.total']-0}" "$LOSS_LIMIT" || severe=1
  detect_memcap flow.memcap "${COUNTER['decoder.pkts']-0}" packets "$severe"
}

remedy() { raise_memcaps; }
