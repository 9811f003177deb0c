# DPDK's packet buffers take huge pages, which nothing else can use once they are reserved.
import model/mempool

dpdk_count_ring() {
  local own=0 reserved threads=${CAPTURE[threads]-${LAYOUT_CAPTURE[threads]-1}} capture sharing=0 node
  read_mempool "$threads"
  count_huge_pages "${PORT[node]-}"
  for capture in ${MACHINE[captures]-}; do
    ! fact node CAPTURE "$capture" interface || ! fact node PORT "$node" node || [[ $node != "${PORT[node]-}" ]] || sharing=$((sharing + 1))
  done
  reserved=$((HUGE[total] / (sharing ? sharing : 1))) own=${MEMPOOL[bytes]}
  # Where the NIC chooses the size, a Suricata that runs has no more than it maps.
  [[ -z ${MEMPOOL[guessed]} ]] || ((${SURICATA[huge_bytes]-$own} >= own)) || own=${SURICATA[huge_bytes]}
  RING=([count]=$threads [mapped]=$((own / threads)) [allocated]=$(((reserved > own ? reserved : own) / threads)))
  RING[details]="mbuf_bytes=${MEMPOOL[mbuf]} huge_page_bytes=$reserved"
  [[ -n ${MEMPOOL[guessed]} ]] || RING[details]+=" mbufs=${MEMPOOL[size]}"
  [[ -n ${MACHINE[huge_pages]-} ]] || RING[gap]='the huge pages could not be read'
}

dpdk_claim_ring() {
  local threads=${SIZING["$1/workers"]}
  plan_mempool "$threads"
  reserve_for_rings "$threads" $((MEMPOOL[bytes] / threads))
}
