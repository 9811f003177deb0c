title='The bond discards what a member receives'
shown_by=nic.bond
order=1620
typical_percent=50
certainty=likely
only_on=sensor
explains=(no-traffic not-reading)
