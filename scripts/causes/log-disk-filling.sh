import causes/shared/disks

cause 'The log disk is almost full' likely answers-alerts sensor-only order=1510
reported_by=drops.log-disk

# A ring of packet captures keeps a large disk nearly full by design, so the share alone is no warning (judged).
NEARLY_FULL_PERCENT=90
LOW_BYTES=$((1 << 30))

detect() { for_each_disk detect_filling; }

# Other programs write in bursts, so their rate counts only where little is left. Then it looks a day ahead.
detect_filling() {
  local rate=${LOG_DISK[filling]-0} hours=24 nearly_full=$((free * 100 <= size * (100 - NEARLY_FULL_PERCENT)))
  ((size && !full)) || return 0
  ((nearly_full)) || hours=1 rate=$((${LOG_DISK[writing]-0} < rate ? ${LOG_DISK[writing]-0} : rate))
  if [[ ${LOG_DISK[free_inodes]-} == 0 ]]; then
    caution "the disk of ${files[0]} has no inode left, so the next rotation will fail"
  elif ((rate && free / rate < hours * 3600)); then
    show_span shown $((free / rate))
    caution "$text, and at this rate is full in $shown"
  elif ((nearly_full && free < LOW_BYTES)); then
    caution "$text"
  fi
}

remedy() { with_cause log-disk-full remedy; }
