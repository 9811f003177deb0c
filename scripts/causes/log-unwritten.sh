# A write to eve.json or another log failed, most often because the disk is full. Capture goes on, and the events are lost.

cause 'Events cannot be written to the log, so alerts are lost' certain answers-alerts typical_percent=100 order=3120
signs=('No space left on device error while writing to' 'Write error on Unix socket')

# Suricata logs only the first failure of each file. On a sensor, log-disk-full tells whether it lasts.
detect() {
  local said=${LOG['said_write-failed']-} mount=${MACHINE[full_log_mount]-}
  text=${said:+"the log says '$said'"}
  [[ -z $mount ]] || text+="${text:+, and }df shows no room on $mount"
  [[ -z $mount && $said != *'No space'* ]] || title='The log disk is full, so alerts are lost'
  [[ -n $said ]] || certainty=likely
  if [[ -n $said && $said != *socket* ]] && from_statistics; then unmet "$text"; elif [[ -n $text ]]; then caution "$text"; fi
}

remedy() {
  if [[ $title == *full* ]]; then
    advise "Free space on that disk: 'du -sh /var/log/suricata/*' shows what takes it. Then have logrotate rotate eve.json by size and send Suricata a HUP. No restart is needed."
  elif [[ ${LOG['said_write-failed']} == *socket* ]]; then
    advise 'See that the program which reads that socket is running. Suricata connects again by itself.'
  else
    advise "See that the file system can be written to ('dmesg', 'df', quotas). Then send Suricata a HUP, which opens its logs again."
  fi
}
