cause 'The fanout does not keep each flow on a worker of its own' likely sensor-only typical_percent=50 order=1650
signs=(tcp.pkt_on_wrong_thread)
shown_by=suricata.cluster-type
explains=(wrong-thread upstream)
