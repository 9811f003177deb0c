import causes/shared/disks

cause 'The log disk is full, so alerts are lost' certain answers-alerts sensor-only typical_percent=100 order=1500
reported_by=drops.log-disk

detect() { for_each_disk detect_full; }
detect_full() { ((full)) && unmet "$text: it is full, and what Suricata writes there is lost"; }

remedy() {
  advise "Free space on that disk; 'ls -l /proc/${SURICATA[pid]}/fd' shows where the files are. Then have logrotate rotate them by size and send Suricata a HUP, or log fewer kinds of event."
}
