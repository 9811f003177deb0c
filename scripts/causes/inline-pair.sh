title='The two ports of the inline pair are not set up for forwarding'
question=ips
shown_by=suricata.inline
order=3250
certainty=likely
only_on=sensor
