cause "A flow's two directions arrive on different interfaces" likely answers-alerts sensor-only typical_percent=50 order=1640
signs=(tcp.syn tcp.synack)
shown_by=nic.split-feed
explains=(wrong-thread upstream)
