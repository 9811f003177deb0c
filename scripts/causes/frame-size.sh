# Each frame of the ring is as large as the MTU, and must fit in a block. Raise block-size, or set default-packet-size.
import causes/shared/log model/memory

cause 'One frame is larger than a block of the AF_PACKET ring' certain answers-start method=af-packet order=2140
signs=('Frame size bigger than block size' 'block size is too small, it should be at least')

detect() {
  local port mtu
  logged frame-size || return 0
  find_largest_mtu
  ((mtu <= 1500)) || unmet "$port has an MTU of $mtu, and each frame of the ring must be that large"
}

remedy() {
  local port mtu block
  find_largest_mtu
  power_of_two block $((mtu > 65000 ? 2 * mtu : 131072))
  advise "In the af-packet entry${port:+ of $port} in suricata.yaml, set 'tpacket-v3: yes' and 'block-size: $block'. Inline, keep version 2 and set v2-block-size, which came with 7.0.9. $START_AGAIN"
  advise 'Or capture on an interface with a usual MTU. Or set default-packet-size to the largest real frame, such as 1514 or 9018; longer packets are then truncated.'
}

find_largest_mtu() {
  local each
  port=$SAID_PORT mtu=0
  for each in ${SAID_PORT:-${LOG[ports]-}}; do
    ((${LOG[mtu_$each]-0} <= mtu)) || port=$each mtu=${LOG[mtu_$each]}
  done
}
