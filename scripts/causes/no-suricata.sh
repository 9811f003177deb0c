cause 'Suricata is not capturing' certain answers-alerts sensor-only typical_percent=100 order=1600
shown_by=suricata.running
