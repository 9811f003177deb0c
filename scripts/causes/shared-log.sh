# Two Suricata processes append to the same file, so it looks as if one kept restarting.
# Stop one, or give each its own log folder.
cause 'Several Suricatas write to one stats.log' certain typical_percent=0 order=105
needs=(MACHINE.log_writers)

detect() { unmet "${MACHINE[log_writers]} Suricata processes take turns in the file, so its uptime and counters seem to jump"; }

remedy() {
  advise "List them with 'pgrep -a Suricata-Main'. Stop the one that is not meant to run, such as one started by hand beside the service."
  advise "If all are meant to run, give each a default-log-dir of its own, in its suricata.yaml or with -l, and restart it."
}
