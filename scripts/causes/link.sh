title='The port does not receive everything'
shown_by=nic.link
order=1610
typical_percent=100
certainty=certain
only_on=sensor
explains=(no-traffic)
