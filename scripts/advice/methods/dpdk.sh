# What DPDK's advice shares.
import advice/verdict model/mempool

# DPDK's own structures took 6 MiB beside a pool of 148 MiB in the lab, and mbufs cannot fill a page to its end.
HUGE_SPARE_BYTES=$((32 << 20))
HUGE_SPARE_PERCENT=10

# Adds to the finding of an overflow what each counter says.
dpdk_itemise_drops() {
  ((${CAPTURE[traffic_missed]-0} == 0)) || unmet "capture.dpdk.imissed grew by ${CAPTURE[traffic_missed]}"
  ((${CAPTURE[traffic_unbuffered]-0} == 0)) || unmet "capture.dpdk.no_mbufs grew by ${CAPTURE[traffic_unbuffered]}"
  ((${CAPTURE[traffic_refused]-0} == 0)) || unmet "capture.dpdk.ierrors grew by ${CAPTURE[traffic_refused]}"
}

dpdk_advise_on_overflow() {
  local missed=${CAPTURE[traffic_missed]-0} unbuffered=${CAPTURE[traffic_unbuffered]-0} refused=${CAPTURE[traffic_refused]-0}
  if ((unbuffered && unbuffered >= missed && unbuffered >= refused)); then
    caused_by dpdk.mempool
    advise 'The pool of packet buffers runs out. In suricata.yaml, under dpdk.interfaces, raise mempool-size. Then restart Suricata.'
  elif ((refused > missed)); then
    caused_by dpdk.mtu
    advise 'Frames arrive damaged or too long. In suricata.yaml, under dpdk.interfaces, check mtu. Then check the cable and the transceivers.'
  elif ((missed)); then
    advise 'The workers empty the RX queues too slowly. Add threads, each on its own CPU, or remove rules. If the drops come in bursts, raise rx-descriptors and mempool-size under dpdk.interfaces in suricata.yaml. Then restart Suricata.'
  else
    advise 'Read capture.dpdk.imissed, no_mbufs and ierrors while packets are being dropped.'
  fi
}

# has_eal_option NAME
has_eal_option() { [[ -n ${CONFIG["dpdk.eal-params.$1"]+set} ]]; }

# Fails, with the verdict n/a, where another DPDK program has set up the port and its memory.
need_primary() {
  [[ ${CONFIG['dpdk.eal-params.proc-type']-} == secondary ]] || return 0
  not_applicable 'Suricata is a secondary process, so the primary DPDK process controls this'
  return 1
}

# count_pools VARIABLE read|plan: the bytes of all pools on the node of the capture in use, which is $subject.
count_pools() {
  local _capture _node=${PORT[node]-} _bytes=0 _threads
  for _capture in ${MACHINE[captures]-}; do
    use_capture "$_capture"
    [[ ${CAPTURE[method]-} == dpdk && ${PORT[node]-} == "$_node" ]] || continue
    _threads=${CAPTURE[threads]-1}
    [[ $2 == read ]] || _threads=${LAYOUT_CAPTURE[threads]-$_threads}
    "$2_mempool" "$_threads"
    # A size that the NIC has chosen is known to fit only as long as the workers stay as many.
    [[ -n ${MEMPOOL[guessed]} && -n ${MEMPOOL[auto]} && -n ${SURICATA[huge_bytes]-} && -n ${CAPTURE[threads_asked]-} &&
      $_threads == "${CAPTURE[threads]-}" ]] || _bytes=$((_bytes + MEMPOOL[bytes]))
  done
  use_capture "$subject"
  printf -v "$1" %s "$_bytes"
}

# want_huge_pages [stored]: enough for the pools that the fixes leave. With `stored`, also where there are enough already.
want_huge_pages() {
  local bytes node=${PORT[node]-${LAYOUT_CAPTURE[node]:-0}} more=0
  ! has_eal_option no-huge || return 0
  count_pools bytes plan
  count_huge_pages "${PORT[node]-}"
  ((bytes <= HUGE[usable])) || more=$((bytes + bytes * HUGE_SPARE_PERCENT / 100 + HUGE_SPARE_BYTES - HUGE[usable]))
  count_huge_pages "$node"
  ((more || $# && HUGE[pages])) || return 0
  want huge-pages "$node" "${HUGE[kib]}" $((HUGE[pages] + (more + (HUGE[kib] << 10) - 1) / (HUGE[kib] << 10)))
}

# needs_binding: whether the port in use is a NIC that DPDK cannot use with the driver that it has.
needs_binding() {
  [[ ${PORT[kind]-physical} == physical && ${PORT[bound]-${PORT[driver]-}} != @(vfio-pci|uio_pci_generic|igb_uio|mlx[45]_core|mana) ]]
}

# binding_command VARIABLE ADDRESS
binding_command() { printf -v "$1" 'driverctl set-override %s vfio-pci' "$2"; }
