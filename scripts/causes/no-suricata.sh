title='Suricata is not capturing'
question=alerts
shown_by=suricata.running
order=1600
typical_percent=100
certainty=certain
only_on=sensor
