cause 'The interface does not receive everything' certain sensor-only typical_percent=100 order=1610
shown_by=nic.link
explains=(no-traffic)
