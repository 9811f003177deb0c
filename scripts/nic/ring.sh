import advice/lost-in-reset advice/nic advice/ring
recommend 'Set the RX ring size (ethtool -G)' advised practice per-port by-apply
read_from='ethtool -g SUBJECT'
expected='the smallest RX ring that does not overflow'

# Red Piranha's, and the largest that any of the papers settled on; SEPTun's is 512. Experiment descriptor-ring.
MODEST_RING=1024

# A card writes into about a tenth of the L3 cache, by Intel's account of DDIO.
judge_footprint() {
  local cpus=${NODE_CPUS[${PORT[node]-none}]-${MACHINE[topology_cpus]-none}} cache bytes shown size
  cache=${L3_BYTES[${CPU_L3[${cpus%% *}]-none}]-}
  bytes=$((PORT[ring] * ${PORT[queues_used]-1} * BUFFER_BYTES))
  if [[ -z $cache ]]; then
    unseen "the RX ring has ${PORT[ring]} descriptors, and the size of the L3 cache is not known"
  elif ((bytes * 10 > cache)); then
    show_bytes shown "$bytes"
    show_bytes size "$cache"
    unmet "with ${PORT[ring]} descriptors per queue, the RX ring buffers use $shown, which is more than a tenth of the $size L3 cache"
  fi
}

judge() {
  local larger
  has_control ring 'the driver has no setting for the RX ring size' && need PORT.ring PORT.ring_max || return 0
  if is_losing host && ring_counts_too oversize; then
    unseen "the NIC dropped ${LOSS[lost]} packets, but the driver uses the same counter for a full RX ring and for frames that are too long"
    caused_by drops.nic-overflow
  elif is_losing host && larger_ring larger; then
    unmet "the RX ring of ${PORT[ring]} descriptors overflowed, and the NIC dropped ${LOSS[lost]} packets"
    caused_by drops.nic-overflow
  elif is_losing host; then
    not_applicable "the RX ring overflows even at its maximum size of ${PORT[ring]}, so the packet loss has another cause"
    return
  elif ((PORT[ring] > MODEST_RING && LOSS[lost] == 0)) && [[ ${PORT[virtual]-} != yes ]]; then
    judge_footprint
  fi
  loss_at host ||
    unseen "the RX ring has ${PORT[ring]} descriptors, and no counter is available that shows whether the ring overflows"
  met "the RX ring has ${PORT[ring]} descriptors (the maximum is ${PORT[ring_max]})"
}

fix() {
  local larger
  if ! is_losing host; then
    want ring "$subject" rx "$MODEST_RING"
    advise 'If the smaller RX ring overflows at peak traffic, go back to the larger size.'
  elif larger_ring larger; then
    want ring "$subject" rx "$larger"
  fi
  keep_receive_side ring
}
