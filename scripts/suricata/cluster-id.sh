recommend 'Give each interface its own cluster-id' required per-capture by-apply from-yaml method=af-packet
needs=(CAPTURE.threads)
read_from="ss -0 -e, and cluster-id in the af-packet entry for SUBJECT"
expected='a cluster-id that no other interface, instance or program uses'

# New ids count up from just above the stock file's 99.
FIRST_FREE_ID=100

# A lone worker joins no group. But a Suricata that finds its id taken falls back to one, so ask what was written.
joins_group() {
  local threads asked
  fact threads CAPTURE "$1" threads
  fact asked CAPTURE "$1" threads_asked
  [[ $threads != 1 || ${asked:-1} != 1 ]]
}

# A group belongs to one interface. Once several workers have joined it, a program on another cannot be in it.
may_share_group() {
  local index sockets=${PACKET_SOCKETS[*]}
  ((CAPTURE[threads] > 1)) && fact index PORT "${CAPTURE[interface]-}" ifindex && sockets=${PACKET_SOCKETS[$index]-}
  [[ " $sockets " == *':all '* ]]
}

judge() {
  local other other_id
  if ! joins_group "$subject"; then
    met 'the interface has only one worker, so cluster-id is not used'
    return
  fi
  need CAPTURE.cluster_id || return
  if has "${CAPTURE[cluster_id]}" "${MACHINE[foreign_fanout_ids]-}"; then
    unmet "another program already uses cluster-id ${CAPTURE[cluster_id]} as its fanout id"
  fi
  need MACHINE.sniffers
  # Only `ss` shows a fanout group, and only another program that captures can be in one.
  ! may_share_group || need CAPTURE.socket_groups
  # The first to use an id keeps it.
  for other in ${NAMES[CAPTURE]-}; do
    [[ $other != "$subject" ]] || break
    fact other_id CAPTURE "$other" cluster_id
    [[ $other_id == "${CAPTURE[cluster_id]}" ]] || continue
    joins_group "$other" && unmet "cluster-id $other_id is also used by $other"
  done
  met "nothing else uses cluster-id ${CAPTURE[cluster_id]}"
}

# Each capture takes the free id of its own rank, so that no two fixes clash.
fix() {
  local other other_id taken=${MACHINE[foreign_fanout_ids]-} free=$((FIRST_FREE_ID - 1))
  for other in ${NAMES[CAPTURE]-}; do
    fact other_id CAPTURE "$other" cluster_id && taken+=" $other_id"
  done
  for other in ${NAMES[CAPTURE]-}; do
    while has $((++free)) "$taken"; do :; done
    [[ $other != "$subject" ]] || break
  done
  want af-packet "$subject" cluster-id "$free"
}
