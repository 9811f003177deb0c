title='Suricata writes to a log that was deleted'
question=alerts
reported_by=drops.log-disk
order=1520
typical_percent=1
certainty=certain
only_on=sensor
needs=(COUNTER.disks_deleted)

detect() { [[ -z ${COUNTER[disks_deleted]} ]] || caution "it still writes to ${COUNTER[disks_deleted]// /, }, which was deleted"; }

remedy() {
  advise "Have it open its logs again with 'kill -HUP ${SURICATA[pid]}', and add that to the postrotate step of logrotate."
}
