recommend 'Let RSS send both directions of a flow to one DPDK worker' required per-capture by-apply method=dpdk
needs=(CAPTURE.entries CAPTURE.threads)
read_from="rss-hash-functions under dpdk.interfaces, and each worker's capture.packets"
expected='a hash of both IP addresses, and packets for more than one worker'
import advice/loss advice/methods/dpdk

# RTE_ETH_RSS_L3_SRC_ONLY, L3_DST_ONLY, L4_SRC_ONLY and L4_DST_ONLY are the top four of 64 bits.
ONE_SIDED_SHIFT=60

# Sets `hash_fault` to what is wrong with the key, or to nothing.
read_hash() {
  local value
  hash_fault=''
  entry_value value rss-hash-functions
  [[ $value =~ ^(0[xX][0-9a-fA-F]{1,16}|0|[1-9][0-9]{0,19})$ && ${PORT[kind]-} != software ]] || return 0
  [[ ${DRIVER[dpdk_hash]-} != fixed ]] || return 0
  ((value)) || hash_fault="'rss-hash-functions: $value' hashes nothing, so one worker gets every packet"
  ((value >> ONE_SIDED_SHIFT == 0)) ||
    hash_fault="'rss-hash-functions: $value' hashes only the source or only the destination, so the two directions of a flow reach different workers"
}

judge() {
  local hash_fault counts count receiving=0
  need_primary || return
  ((CAPTURE[threads] > 1)) || { not_applicable 'one worker reads the only RX queue' && return; }
  read_hash
  [[ -z $hash_fault ]] || { unmet "$hash_fault" && return; }
  need_window && need CAPTURE.share_packets && need_traffic "${COUNTER['tcp.sessions']-0}" 'TCP sessions' || return 0
  read -ra counts <<<"${CAPTURE[share_packets]}"
  for count in "${counts[@]}"; do ((count == 0)) || receiving=$((receiving + 1)); done
  need_traffic "${CAPTURE[traffic_packets]-0}" || return 0
  if ((receiving == 1)); then
    caution "one of the ${CAPTURE[threads]} workers received every packet, while the others used their CPUs to poll empty queues"
    advise "The NIC may have no RSS under DPDK. Or all traffic is between two IP addresses, as in a tunnel; remove the tunnel's header before the sensor. Otherwise, in suricata.yaml, in the dpdk entry for ${CAPTURE[interface]}, set 'threads: 1', and restart Suricata."
  fi
  met "RSS distributes the flows over $receiving of the ${CAPTURE[threads]} workers"
}

fix() {
  local hash_fault
  read_hash
  [[ -z $hash_fault ]] || want dpdk "$subject" rss-hash-functions auto
}
