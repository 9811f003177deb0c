cause "The NIC's RSS hash splits flows or overloads one queue" possible sensor-only typical_percent=50 order=1630
signs=(tcp.pkt_on_wrong_thread tcp.reassembly_gap)
shown_by=nic.rss-key
explains=(wrong-thread upstream)
confirmed_by=(fanout)
