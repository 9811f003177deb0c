title="The card's hash parts or crowds flows"
shown_by=nic.rss-key
order=1630
typical_percent=50
certainty=possible
only_on=sensor
explains=(wrong-thread upstream)
confirmed_by=(fanout)
