import advice/methods/af-packet advice/loss advice/nic
recommend 'Choose the RSS hash fields (rx-flow-hash)' advised per-port by-apply
read_from='ethtool -n SUBJECT rx-flow-hash udp4, and tcp4, tcp6, udp6'
expected='a hash of both IP addresses, and also of both ports unless the traffic has many IP fragments'

# Some fragments are in all traffic; from one packet in this many, the flows that they part matter.
FRAGMENTS_ONE_IN=1000

# Fills `parted` with the kinds of UDP whose fragments, which have no ports, reach another worker.
find_parted() {
  local family fragments
  parted=()
  # While the kernel joins IPv4 fragments, Suricata counts none, so a plan cannot go by their number.
  if gives_up_kernel_defrag && [[ ${PORT[fields_udp4]-} == *f* ]]; then parted=(udp4); fi
  card_picks_worker || return 0
  for family in 4 6; do
    fragments=${COUNTER["defrag.ipv$family.fragments"]-0}
    [[ ${PORT["fields_udp$family"]-} == *f* ]] || continue
    ((fragments == 0 || fragments * FRAGMENTS_ONE_IN < ${COUNTER['decoder.pkts']-0})) || parted+=("udp$family")
  done
}

judge() {
  local kind parted shown=() text moving=''
  gives_up_kernel_defrag && will_spread_flows && moving=yes
  [[ -n $moving ]] || spreads_flows || return 0
  if [[ ${DRIVER[fields]-} == ignored ]]; then
    not_applicable 'the host chooses the hash fields, and ignores the setting that ethtool shows'
    return
  fi
  has_control fields 'the driver has no setting for the hash fields' && need PORT.fields || return 0
  if [[ ${PORT[queues_used]-} == 1 && -z $moving ]]; then
    not_applicable 'the RSS table sends every flow to one RX queue'
    return
  fi
  for kind in tcp4 udp4 tcp6 udp6; do
    [[ -n ${PORT[fields_$kind]-} ]] || continue
    shown+=("$kind on ${PORT[fields_$kind]/-/nothing}")
    ! has "$kind" "${PORT[fields_lopsided]-}" || broken "the NIC hashes ${shown[-1]}, so the two directions of a flow get different hashes"
  done
  need_hash_fields
  find_parted
  listed text "${parted[@]}"
  if [[ -n $text && -n $moving ]]; then
    unmet "the NIC hashes $text on ports, which IP fragments do not have; the planned cluster-type has no kernel defrag, so fragments would reach the wrong worker"
  elif [[ -n $text ]]; then
    unmet "the NIC hashes $text on ports, but the traffic has many IP fragments, which have no ports and so reach the wrong worker"
  elif [[ ${PORT[fields_udp4]-}${PORT[fields_udp6]-} == *f* ]] && need_fanout && card_picks_worker; then
    need_window && need_counters defrag.ipv{4,6}.fragments
  fi
  listed text "${shown[@]}"
  met "the NIC hashes $text"
}

fix() {
  local kind parted values=()
  find_parted
  for kind in tcp4 udp4 tcp6 udp6; do
    if has "$kind" "${parted[*]}"; then
      values+=("$kind" sd)
    elif has "$kind" "${PORT[fields_lopsided]-}"; then
      values+=("$kind" sdfn)
    fi
  done
  want hash-fields "$subject" "${values[@]}"
}
