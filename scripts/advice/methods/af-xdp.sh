# What AF_XDP's advice shares.
import advice/verdict

# A frame of 4,096 bytes, less the 256 that XDP keeps free, an Ethernet header and two VLAN tags.
XDP_LARGEST_MTU=3818

af_xdp_advise_on_overflow() {
  caused_by afxdp.mtu afxdp.mode
  advise "Each AF_XDP socket has room for only 2,048 packets, and no setting changes that. Give the interface more RX queues and the same number of threads, or remove rules. If the drops come in short bursts, capture with AF_PACKET and a large ring-size."
}
