recommend 'Size mempool-size for the descriptors of all queues' required layout per-capture by-apply method=dpdk
needs=(CAPTURE.entries CAPTURE.threads SURICATA.major)
read_from='mempool-size, mempool-cache-size, rx-descriptors and tx-descriptors under dpdk.interfaces'
expected='a packet buffer for each descriptor of each queue, with some to spare, and a cache that DPDK accepts'
import advice/methods/dpdk

judge() {
  local queues
  need_primary || return
  read_mempool "${CAPTURE[threads]}"
  counted queues "${CAPTURE[threads]}" queue
  if [[ -n ${MEMPOOL[auto]} ]]; then
    met 'Suricata chooses mempool-size from the queues and their descriptors'
  elif [[ -n ${MEMPOOL[guessed]} ]]; then
    met "mempool-size is ${MEMPOOL[size]}, which Suricata checks against the NIC's descriptors as it starts"
  elif mempool_is_short; then
    unmet "mempool-size is ${MEMPOOL[size]}, but $queues of ${MEMPOOL[rx]} RX descriptors need at least ${MEMPOOL[least]} packet buffers"
  else
    met "mempool-size is ${MEMPOOL[size]}, for $queues of ${MEMPOOL[rx]} RX descriptors"
  fi
  ! cache_is_refused "${CAPTURE[threads]}" ||
    unmet "Suricata would not start again: mempool-cache-size is ${MEMPOOL[cache]}, but may be at most $MEMPOOL_CACHE_MOST, and two thirds of a pool"
}

fix() {
  local changes
  [[ $verdict != n/a ]] || return 0
  plan_mempool "${LAYOUT_CAPTURE[threads]-${CAPTURE[threads]-1}}"
  read -ra changes <<<"${MEMPOOL[changes]}"
  want dpdk "$subject" "${changes[@]}"
  want_huge_pages
}
