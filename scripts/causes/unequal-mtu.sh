# A packet that fits one port of an inline pair cannot leave by the other. Give both the same MTU.

cause 'The two inline interfaces have different MTUs' certain answers-ips typical_percent=50 order=3210
needs=(LOG.said_unequal-mtu)
signs=('are not equal, transmission of packets bigger than')

# On a sensor, suricata.inline reads the MTUs as they are now.
detect() { ! from_statistics || unmet "the log says '${LOG['said_unequal-mtu']}'"; }

remedy() { advise "Give both interfaces the larger MTU, with 'ip link set PORT mtu N', and restart Suricata."; }
