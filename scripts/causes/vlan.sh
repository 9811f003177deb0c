title="A flow's two directions carry different VLAN tags"
question=alerts
signs=(decoder.vlan tcp.sessions)
shown_by=suricata.vlan
order=1100
typical_percent=50
certainty=likely
explains=(one-way-flows upstream)
