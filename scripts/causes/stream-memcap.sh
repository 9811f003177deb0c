import causes/shared/memcaps

cause 'There is no memory for new TCP sessions' certain stage=memcaps order=410
signs=(tcp.ssn_memcap_drop)
reported_by=drops.memcaps
explains=(blocked-memcap)

detect() { detect_memcap stream.memcap $((${COUNTER['tcp.sessions']-0} + ${COUNTER['lost/stream.memcap']-0})) 'attempts at a TCP session'; }

remedy() { raise_memcaps; }
