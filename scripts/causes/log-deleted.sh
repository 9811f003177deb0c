cause 'Suricata writes to a log that was deleted' certain answers-alerts sensor-only typical_percent=1 order=1520
reported_by=drops.log-disk
needs=(COUNTER.disks_deleted)

detect() { [[ -z ${COUNTER[disks_deleted]} ]] || caution "it still writes to ${COUNTER[disks_deleted]// /, }, which was deleted"; }

remedy() {
  advise "Have it open its logs again with 'kill -HUP ${SURICATA[pid]}', and add that to the postrotate step of logrotate."
}
