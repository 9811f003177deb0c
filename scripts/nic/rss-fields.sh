import advice/methods/af-packet advice/loss advice/nic
recommend 'Hash on fields that keep a flow together' advised per-port by-apply
read_from='ethtool -n SUBJECT rx-flow-hash udp4, and tcp4, tcp6, udp6'
expected='both addresses, with both ports unless the traffic is fragmented'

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
    not_applicable 'the host chooses the fields, whatever ethtool shows'
    return
  fi
  has_control fields 'the driver does not let the fields be chosen' && need PORT.fields || return 0
  if [[ ${PORT[queues_used]-} == 1 && -z $moving ]]; then
    not_applicable 'its table sends every flow to one queue'
    return
  fi
  for kind in tcp4 udp4 tcp6 udp6; do
    [[ -n ${PORT[fields_$kind]-} ]] || continue
    shown+=("$kind on ${PORT[fields_$kind]/-/nothing}")
    ! has "$kind" "${PORT[fields_lopsided]-}" || broken "it hashes ${shown[-1]}, which differs between a flow's directions"
  done
  need_hash_fields
  find_parted
  listed text "${parted[@]}"
  if [[ -n $text && -n $moving ]]; then
    unmet "it hashes $text on ports, and the new layout gives up kernel defrag, so fragments would reach another worker"
  elif [[ -n $text ]]; then
    unmet "it hashes $text on ports, which the many fragments here lack, so they reach another worker"
  elif [[ ${PORT[fields_udp4]-}${PORT[fields_udp6]-} == *f* ]] && need_fanout && card_picks_worker; then
    need_window && need_counters defrag.ipv{4,6}.fragments
  fi
  listed text "${shown[@]}"
  met "it hashes $text"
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
