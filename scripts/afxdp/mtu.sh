recommend "Keep frames within AF_XDP's frame size (no jumbo frames)" required per-capture by-hand method=af-xdp
needs=(PORT.mtu)
read_from='ip link show SUBJECT'
import advice/methods/af-xdp
expected="an MTU of at most $XDP_LARGEST_MTU"

judge() {
  ((PORT[mtu] <= XDP_LARGEST_MTU)) || unmet "the MTU is ${PORT[mtu]}, but AF_XDP drops every frame that is longer than 3,840 bytes"
  met "the MTU is ${PORT[mtu]}, so every frame fits into one AF_XDP frame"
}

fix() {
  advise "If the mirrored traffic has jumbo frames, capture with AF_PACKET or DPDK: 'suritune plan --capture af-packet' shows the steps."
  advise "If it has none, run 'ip link set dev ${CAPTURE[interface]} mtu 1500', and restart Suricata."
}
