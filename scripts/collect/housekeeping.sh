# Keeps this process, and all that it starts, out of the way of the packets.
import core/cpus collect/suricata

# Moves to the CPUs that are not isolated or tickless, and to which Suricata has pinned no packet thread.
move_to_housekeeping() {
  local allowed online busy rest cpus=$ROOT/sys/devices/system/cpu
  allowed=$(awk '/^Cpus_allowed_list:/ { print $2 }' "/proc/$$/status")
  read -r online 2>/dev/null <"$cpus/online" && cpus_common allowed "$allowed" "$online" || return 0
  # A thread that may run anywhere leaves no CPU to choose, and is passed over.
  while read -r busy; do
    cpus_without rest "$allowed" "$busy"
    allowed=${rest:-$allowed}
  done < <(
    grep -hs '^[0-9]' -- "$cpus"/{isolated,nohz_full}
    packet_thread_cpus
  )
  taskset --cpu-list --pid "${allowed// /,}" $$ >/dev/null
}

# Prints each CPU list that a worker or a receive thread has, in any network namespace.
packet_thread_cpus() {
  local pid files=()
  find_suricatas
  for pid in "${SURICATA_PIDS[@]}" "${OTHER_SURICATAS[@]#elsewhere }"; do
    files+=("$ROOT/proc/$pid"/task/*/status)
  done
  cat -- "${files[@]}" </dev/null 2>/dev/null |
    awk '/^Name:/ { wanted = $2 ~ /^(W|RX)#/ } wanted && /^Cpus_allowed_list:/ && !seen[$2]++ { print $2 }'
}

# Where the kernel groups tasks by session, a nice value counts only within one. A service has a session
# of its own, which is given the same value; a session that is shared with others is left alone.
extend_nice_to_session() {
  local stat
  read -ra stat <"/proc/$$/stat"
  [[ ${stat[5]} != "$$" ]] || { echo "${stat[18]}" >"/proc/$$/autogroup"; } 2>/dev/null
  return 0
}
