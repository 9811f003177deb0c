# The figures of an audit that no verdict or waiver changes: the load, the worst loss of the last day, and the rules.
import core/records facts/store model/loss model/rules model/workload

print_readings() {
  local name old overdue
  print_record machine bits_per_second "${MACHINE[bits_per_second]-}"
  for name in ${MACHINE[captures]-}; do
    use_capture "$name"
    weigh_workers
    ((LOAD_WORKERS == 0)) || print_record worker-load "$LOAD_MOST"
  done
  for name in ${MACHINE[suricatas]-}; do
    use_suricata "$name"
    loss_at past
    [[ -z ${COUNTER[past_packets]-} ]] || print_record past-loss "${LOSS[lost]}" "${LOSS[of]}"
    [[ ${SURICATA[detection]-} != no && -n ${SURICATA[rules_loaded]-} ]] || continue
    old=${SURICATA[age_written]:+no} overdue=no
    ! { rule_file_is_old || rule_load_is_old; } || old=yes
    ! reload_is_overdue || overdue=yes
    [[ -n ${SURICATA[age_loaded]-} && -n ${SURICATA[age_changed]-} ]] || overdue=''
    print_record rules "$name" "${SURICATA[rules_loaded]}" "${SURICATA[rules_failed]-}" "${SURICATA[rules_skipped]-}" \
      "${SURICATA[age_written]-}" "${SURICATA[age_loaded]-}" "$old" "$overdue"
  done
}
