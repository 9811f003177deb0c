cause 'The bond discards what a member receives' likely sensor-only typical_percent=50 order=1620
shown_by=nic.bond
explains=(no-traffic not-reading)
