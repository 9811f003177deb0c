# Receive offloads join packets into ones that were never sent. They overfill the capture's slots, and are cut short.
# Turn GRO and LRO off on the capture port.
import advice/loss

cause 'GRO or LRO merges packets' likely per-capture method=kernel typical_percent=0 order=520
signs=(decoder.max_pkt_size generic-receive-offload large-receive-offload)

# The longest jumbo frame that switches carry, and what tags and a broker's headers add to an MTU.
LONGEST_FRAME=9216
HEADER_ROOM=128

# The kernel's defrag makes long packets too, and Suricata turns the offloads off as it starts. So neither sign
# counts until something is lost. On a sensor, nic.offloads reads the setting itself.
detect() {
  local port name on=() largest=${COUNTER['now/decoder.max_pkt_size']-0} longest=$LONGEST_FRAME limit='any frame on a wire'
  from_statistics && [[ $subject != lo ]] && loses_anything || return 0
  port=$subject
  [[ $port != PORT ]] || port=${MACHINE[pasted_ports]-PORT} port=${port%% *}
  use PORT "$port"
  for name in gro lro rx-gro-hw; do ! has "$name" "${PORT[offloads_on]-}" || on+=("$name"); done
  name=${PORT[mtu]-${LOG["mtu_$port"]-}}
  [[ -z $name ]] || longest=$name limit="the MTU of $name"
  listed name "${on[@]}"
  if ((largest > longest + HEADER_ROOM)); then
    [[ -n $name ]] || ! has gro "${PORT[offloads_off]-}" || return 0
    caution "the largest packet has $largest bytes, far more than $limit${name:+, and ethtool shows $name on}"
    if [[ -n $name ]]; then certainty=certain; else ask_for "ethtool -k $port" 'whether GRO or LRO is on, or defrag joined fragments'; fi
  elif [[ -n $name ]] && ((!largest)); then
    certainty=possible
    caution "ethtool shows $name on"
  fi
  advise "Turn them off with 'ethtool -K $port gro off lro off', and do the same at boot. Suricata need not restart."
}

loses_anything() {
  is_losing rings || exceeds "${COUNTER['lost/cut']-0}" "${COUNTER['decoder.pkts']-0}" "$FAULT_LIMIT" ||
    exceeds "${COUNTER['lost/gaps']-0}" "${COUNTER['tcp.sessions']-0}" "$GAP_LIMIT"
}
