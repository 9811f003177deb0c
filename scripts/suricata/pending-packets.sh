import advice/resize

recommend 'Keep max-pending-packets small' advised per-suricata by-apply
needs=(SURICATA.config SURICATA.runmode)
read_from='max-pending-packets in suricata --dump-config'
expected="at most $PENDING_MOST in the workers run mode, where a worker handles one packet at a time"

judge() {
  local pending pools
  count_memory "$subject"
  pending=${VALUE['max-pending-packets']}
  show_bytes pools "${MEMORY[pools]}"
  if ((pending > PENDING_LIMIT_ON_7)) && ! need SURICATA.major; then
    return
  elif pending_refused; then
    unmet "max-pending-packets is $pending, and this Suricata version will not start again with that value"
  elif [[ ${SURICATA[runmode]} == workers ]] && wastes_pools "${MEMORY[workers]}"; then
    unmet "max-pending-packets is $pending for each thread, so the packet pools take $pools"
  else
    met "max-pending-packets is $pending, and the packet pools take $pools"
  fi
}

fix() {
  size_sensor
  ! differs "$subject/max-pending-packets" || want_sizes "$subject" pending
}
