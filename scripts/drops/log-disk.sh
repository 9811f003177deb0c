import advice/loss facts/yaml-keys

title='Keep room on the log disk'
level=required
about=suricata
nature=measured
fixed_by=operator
needs=(COUNTER.disks)
read_from='the file systems of the files in /proc/PID/fd that Suricata writes'
expected='room for its logs, which stay where they can be read'

# All judged. A file system refuses writes a little before its last block, and ext4 keeps 16 MiB even from root.
FULL_BYTES=$((4 << 20))
KEPT_FROM_ROOT=$((32 << 20))
# A ring of packet captures keeps a large disk nearly full by design, so the share alone is no warning.
NEARLY_FULL_PERCENT=90
LOW_BYTES=$((1 << 30))
HOUR=3600
DAY=86400

judge() {
  local disk text files
  [[ -n ${COUNTER[disks]} ]] || not_applicable 'it has no file open for writing; whether its sockets or syslog take every event cannot be seen'
  for disk in ${COUNTER[disks]}; do
    use LOG_DISK "$subject/$disk"
    need LOG_DISK.size LOG_DISK.free LOG_DISK.reserve && judge_disk
  done
  if [[ -n ${COUNTER[disks_deleted]-} ]]; then
    caution "it still writes to ${COUNTER[disks_deleted]// /, }, which was deleted"
    symptom log-deleted
    advise "Have it open its logs again with 'kill -HUP ${SURICATA[pid]}', and add that to the postrotate step of logrotate."
  fi
  if ((${COUNTER['lost/file-store']-0})); then
    show_growth text file-store
    caution "extracted files could not be written: $text"
    symptom file-store
    advise "Check the room and the permissions of file-store's folder; suricata.log has the error."
  elif stores_files; then
    need_window && need_seen file-store
  fi
  [[ -z ${COUNTER[disks_unread]-} ]] || unread "the disk of ${COUNTER[disks_unread]} of its files could not be read; audit again"
}

stores_files() {
  local key
  for key in ${SURICATA[config_keys]-}; do
    [[ $key != outputs.+([0-9]).file-store.enabled ]] || ! is_true "${CONFIG[$key]-}" || return 0
  done
  return 1
}

judge_disk() {
  local size=${LOG_DISK[size]} free=${LOG_DISK[free]} room shown
  read -ra files <<<"${LOG_DISK[files]-}"
  ((${#files[@]} <= 3)) || files=("${files[@]:0:2}" "$((${#files[@]} - 2)) more files")
  listed files "${files[@]}"
  ((LOG_DISK[reserve] <= KEPT_FROM_ROOT)) || free=$((free + LOG_DISK[reserve] - KEPT_FROM_ROOT))
  show_bytes room "$free"
  show_bytes shown "$size"
  text="the disk of ${files[0]} has $room of $shown free"
  if ((size == 0)); then
    unseen "the file system of ${files[0]} does not tell its size"
  elif ((free < FULL_BYTES && free * 100 <= size)); then
    unmet "$text: it is full, and what Suricata writes there is lost"
    make_room log-disk-full
  elif [[ ${LOG_DISK[free_inodes]-} == 0 ]]; then
    caution "the disk of ${files[0]} has no inode left, so the next rotation will fail"
    make_room log-disk-filling
  else
    judge_filling
  fi
}

# Other programs write in bursts, so their rate counts only where little is left.
judge_filling() {
  local rate=${LOG_DISK[filling]-0} horizon=$DAY nearly_full=$((free * 100 <= size * (100 - NEARLY_FULL_PERCENT)))
  ((nearly_full)) || horizon=$HOUR rate=$((${LOG_DISK[writing]-0} < rate ? ${LOG_DISK[writing]-0} : rate))
  if ((rate && free / rate < horizon)); then
    show_span shown $((free / rate))
    caution "$text, and at this rate is full in $shown"
    make_room log-disk-filling
  elif ((nearly_full && free < LOW_BYTES)); then
    caution "$text"
    make_room log-disk-filling
  elif [[ -z ${LOG_DISK[filling]-} ]]; then
    unread "$text, and how fast it fills was not seen; audit again"
  else
    met "$text"
  fi
}

make_room() {
  symptom "$1"
  advise "Free space on that disk; 'ls -l /proc/${SURICATA[pid]}/fd' shows where the files are. Then have logrotate rotate them by size and send Suricata a HUP, or log fewer kinds of event."
}
