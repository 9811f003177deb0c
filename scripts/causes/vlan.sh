title="A flow's two directions carry different VLAN tags"
shown_by=suricata.vlan
order=1100
typical_percent=50
certainty=likely
explains=(upstream)
