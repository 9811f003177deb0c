# The kernel drops what does not fit one of netmap's rings. A few such lines come with any burst.

cause "netmap's ring is full, so the kernel drops packets" likely answers-ips typical_percent=1 order=3232
needs=(LOG.said_netmap-full)
signs=('netmap_transmit' 'transmit ring is full')

detect() {
  counted text "${LOG['times_netmap-full']}" time
  caution "the kernel says '${LOG['said_netmap-full']}' ($text)"
}

remedy() {
  advise "Run Suricata on physical interfaces whose driver supports netmap natively, not on a lagg, a bridge or a VLAN. If 'top -H' shows busy workers, remove rules or add workers. Then restart Suricata."
}
