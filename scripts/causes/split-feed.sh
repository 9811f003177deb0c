title="A flow's two directions arrive apart"
shown_by=nic.split-feed
order=1640
typical_percent=50
certainty=likely
only_on=sensor
explains=(wrong-thread upstream)
