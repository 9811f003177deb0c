title='The fanout does not keep each flow on a worker of its own'
signs=(tcp.pkt_on_wrong_thread)
shown_by=suricata.cluster-type
order=1650
typical_percent=50
certainty=likely
only_on=sensor
explains=(wrong-thread upstream)
