import causes/shared/run causes/shared/disks facts/yaml-keys

recommend 'Keep room on the log disk' required measured per-suricata by-hand
needs=(COUNTER.disks)
read_from='the file systems of the files in /proc/PID/fd that Suricata writes'
expected='room for its logs, which stay where they can be read'

judge() {
  local disk
  [[ -n ${COUNTER[disks]} ]] || not_applicable 'it has no file open for writing; whether its sockets or syslog take every event is unknown'
  for disk in ${COUNTER[disks]}; do
    use LOG_DISK "$subject/$disk"
    need LOG_DISK.size LOG_DISK.free LOG_DISK.reserve
  done
  for_each_disk judge_disk
  find_causes
  was_found file-store || ! stores_files || { need_window && need_seen file-store; }
  [[ -z ${COUNTER[disks_unread]-} ]] || unread "the disk of ${COUNTER[disks_unread]} of its files could not be read; audit again"
}

judge_disk() {
  if ((size == 0)); then
    unseen "the file system of ${files[0]} does not tell its size"
  elif [[ -z ${LOG_DISK[filling]-} ]]; then
    unread "$text, and how fast it fills is unknown; audit again"
  else
    met "$text"
  fi
}

stores_files() {
  local key
  for key in ${SURICATA[config_keys]-}; do
    [[ $key != outputs.+([0-9]).file-store.enabled ]] || ! is_true "${CONFIG[$key]-}" || return 0
  done
  return 1
}
