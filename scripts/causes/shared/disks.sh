# What the causes of drops.log-disk share, for the Suricata in use.

# Both judged. A file system refuses writes a little before its last block, and ext4 keeps 16 MiB even from root.
FULL_BYTES=$((4 << 20))
KEPT_FROM_ROOT=$((32 << 20))

# for_each_disk COMMAND: for those that were measured, with `size`, `free`, `files`, `full`, and `text` to say so.
for_each_disk() {
  local disk size free full files room shown text
  for disk in ${COUNTER[disks]}; do
    use LOG_DISK "$subject/$disk"
    has_facts LOG_DISK.size LOG_DISK.free LOG_DISK.reserve || continue
    size=${LOG_DISK[size]} free=${LOG_DISK[free]}
    read -ra files <<<"${LOG_DISK[files]-}"
    ((${#files[@]} <= 3)) || files=("${files[@]:0:2}" "$((${#files[@]} - 2)) more files")
    listed files "${files[@]}"
    ((LOG_DISK[reserve] <= KEPT_FROM_ROOT)) || free=$((free + LOG_DISK[reserve] - KEPT_FROM_ROOT))
    show_bytes room "$free"
    show_bytes shown "$size"
    text="the disk of ${files[0]} has $room of $shown free" full=$((size && free < FULL_BYTES && free * 100 <= size))
    "$1"
  done
}
