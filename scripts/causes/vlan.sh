cause "A flow's two directions carry different VLAN tags" likely answers-alerts typical_percent=50 order=1100
signs=(decoder.vlan tcp.sessions)
shown_by=suricata.vlan
explains=(one-way-flows upstream)
