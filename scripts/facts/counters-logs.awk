# The file systems that hold the files which a Suricata writes. collect/counters-logs.sh describes the lines.

function read_logs(pid, reading, logs,    field, fields, i) {
  while (next_line(counters_file(reading, pid ".logs"))) {
    fields = split(LINE, field, " ")
    if (field[1] == "name" && fields == 3 && is_count(field[2])) logs[reading, "all"] = append(logs[reading, "all"], field[2])
    for (i = 3; i <= fields; i++) if (field[1] == "name" || is_count(field[i])) logs[reading, field[1], field[2], i] = field[i]
    if (fields == 1) logs[reading, field[1]] = 1
  }
}

# A file that Suricata opened again meanwhile is another file, and its growth is not known.
function log_growth(logs, fd) {
  if (logs[1, "file", fd, 4] != logs[2, "file", fd, 4] || logs[1, "file", fd, 5] == "") return 0
  return minus(logs[2, "file", fd, 5], logs[1, "file", fd, 5]) + 0
}

function parse_logs(instance, pid,    logs, fds, count, i, fd, device, disks, first, names, written, deleted, unread) {
  read_logs(pid, 1, logs)
  read_logs(pid, 2, logs)
  count = split(logs[2, "all"], fds, " ")
  for (i = 1; i <= count; i++) {
    fd = fds[i]
    # A file that is closed at once, as file-store does, is gone before it can be measured.
    if ((device = logs[2, "file", fd, 3]) == "" || logs[2, "disk", fd, 8] == "") { unread++; continue }
    if (!(device in first)) { first[device] = fd; disks = append(disks, device) }
    names[device] = append(names[device], logs[2, "name", fd, 3])
    written[device] += log_growth(logs, fd)
    if (logs[1, "file", fd, 6] logs[2, "file", fd, 6] == "00" && log_growth(logs, fd)) deleted = append(deleted, logs[2, "name", fd, 3])
  }
  if (!logs[2, "end"] || count && disks == "") {
    emit("COUNTER", instance, "gap_disks", logs[2, "closed"] ? "only root can see which files Suricata writes; run the audit with sudo" : \
      "the snapshot does not show the disks that Suricata writes to; run the audit on the sensor, as root")
    return
  }
  emit("COUNTER", instance, "disks", disks)
  if (unread) emit_number("COUNTER", instance, "disks_unread", unread)
  if (deleted != "") emit("COUNTER", instance, "disks_deleted", deleted)
  for (device in first) emit_disk(instance "/" device, logs, first[device], names[device], written[device])
}

function emit_disk(disk, logs, fd, names, written,    block) {
  block = logs[2, "disk", fd, 3]
  emit("LOG_DISK", disk, "files", names)
  emit_number("LOG_DISK", disk, "size", whole(block * logs[2, "disk", fd, 4]))
  emit_number("LOG_DISK", disk, "free", whole(block * logs[2, "disk", fd, 6]))
  emit_number("LOG_DISK", disk, "reserve", whole(logs[2, "root"] * block * minus(logs[2, "disk", fd, 5], logs[2, "disk", fd, 6])))
  if (logs[2, "disk", fd, 7] + 0) emit_number("LOG_DISK", disk, "free_inodes", logs[2, "disk", fd, 8])
  if (logs[1, "file", fd, 3] != logs[2, "file", fd, 3] || logs[1, "disk", fd, 5] == "" || WINDOW <= 0) return
  emit_number("LOG_DISK", disk, "filling", whole(block * minus(logs[1, "disk", fd, 5], logs[2, "disk", fd, 5]) / WINDOW))
  emit_number("LOG_DISK", disk, "writing", whole(written / WINDOW))
}
