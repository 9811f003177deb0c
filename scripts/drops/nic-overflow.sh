import causes/shared/run advice/nic

recommend 'Keep the NIC and its rings from overflowing' required measured per-port by-hand
needs=(PORT.traffic_packets)
read_from='ethtool -S SUBJECT'
expect "under LIMIT of packets dropped because the NIC's buffer or its RX ring was full" "$LOSS_LIMIT"

judge() {
  local share
  find_causes
  [[ -z $verdict ]] && need_loss_counters host card || return 0
  if ! loss_at host; then
    unseen "the loss counters of ${PORT[driver]} are unknown; look in 'ethtool -S $subject'"
  elif ! loses port packets && need_traffic "${LOSS[of]}"; then
    [[ ${PORT[virtual]-} != yes ]] || share+=', as far as a virtual interface can tell,'
    doubt_handful "${LOSS[lost]}" "${LOSS[of]}" "$share were lost"
    met_for_suricata "$share were lost"
  fi
}
