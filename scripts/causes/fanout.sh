title='The fanout does not keep each flow on a worker of its own'
shown_by=suricata.cluster-type
order=1650
typical_percent=50
certainty=likely
only_on=sensor
explains=(wrong-thread upstream)
