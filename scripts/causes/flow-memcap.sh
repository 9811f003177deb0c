import causes/shared/memcaps

title='The flow table is full'
signs=(flow.memcap flow.emerg_mode_entered)
reported_by=drops.memcaps
order=400
stage=memcaps
certainty=certain
explains=(blocked-memcap)

# One emergency shortens the timeouts of every flow.
detect() {
  local severe=${COUNTER['lost/flow-emergency']-0}
  ! exceeds "${COUNTER['lost/evicted']-0}" "${COUNTER['flow.total']-0}" "$LOSS_LIMIT" || severe=1
  detect_memcap flow.memcap "${COUNTER['decoder.pkts']-0}" packets "$severe"
}

remedy() { raise_memcaps; }
