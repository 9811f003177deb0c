import advice/lost-in-reset advice/nic advice/ring
recommend 'Size the descriptor ring for the L3 cache' advised practice per-port by-apply
read_from='ethtool -g SUBJECT'
expected='a ring that does not overflow, and no larger'

# Red Piranha's, and the largest that any of the papers settled on; SEPTun's is 512. Experiment descriptor-ring.
MODEST_RING=1024

# A card writes into about a tenth of the L3 cache, by Intel's account of DDIO.
judge_footprint() {
  local cpus=${NODE_CPUS[${PORT[node]-none}]-${MACHINE[topology_cpus]-none}} cache bytes shown size
  cache=${L3_BYTES[${CPU_L3[${cpus%% *}]-none}]-}
  bytes=$((PORT[ring] * ${PORT[queues_used]-1} * BUFFER_BYTES))
  if [[ -z $cache ]]; then
    unseen "its ring has ${PORT[ring]} descriptors, and the size of the L3 cache is not known"
  elif ((bytes * 10 > cache)); then
    show_bytes shown "$bytes"
    show_bytes size "$cache"
    unmet "with ${PORT[ring]} descriptors a queue, its buffers take $shown, over a tenth of the $size L3 cache"
  fi
}

judge() {
  local larger
  has_control ring 'the driver has no ring to size' && need PORT.ring PORT.ring_max || return 0
  if is_losing host && ring_counts_too oversize; then
    unseen "it dropped ${LOSS[lost]} packets, and its driver does not tell a full ring from frames that are too long"
    caused_by drops.nic-overflow
  elif is_losing host && larger_ring larger; then
    unmet "its ring of ${PORT[ring]} descriptors overflowed, and lost ${LOSS[lost]} packets"
    caused_by drops.nic-overflow
  elif is_losing host; then
    not_applicable "its ring overflows at the largest size, ${PORT[ring]}, so the cause is elsewhere"
    return
  elif ((PORT[ring] > MODEST_RING && LOSS[lost] == 0)) && [[ ${PORT[virtual]-} != yes ]]; then
    judge_footprint
  fi
  loss_at host ||
    unseen "its ring has ${PORT[ring]} descriptors, and no counter was read that shows whether it overflows"
  met "its ring has ${PORT[ring]} of at most ${PORT[ring_max]} descriptors"
}

fix() {
  local larger
  if ! is_losing host; then
    want ring "$subject" rx "$MODEST_RING"
    advise 'Keep the larger ring if the card overflows with this one at peak.'
  elif larger_ring larger; then
    want ring "$subject" rx "$larger"
  fi
  keep_receive_side ring
}
