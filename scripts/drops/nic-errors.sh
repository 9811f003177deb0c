import causes/shared/run advice/nic

recommend 'Keep damaged frames off the link' required measured per-port by-hand
needs=(PORT.traffic_packets)
read_from='ethtool -S SUBJECT'
expect 'CRC, length or other MAC errors in under LIMIT of frames' "$ERROR_LIMIT"

judge() {
  local share too_long='' counted=yes errors frames
  find_causes
  [[ -z $verdict ]] && need_loss_counters errors oversize || return 0
  loss_at errors || counted=no
  errors=${LOSS[lost]} frames=${LOSS[of]}
  if [[ $counted == no && ${PORT[virtual]-} == yes ]]; then
    not_applicable 'a virtual interface has no damaged frames'
  elif [[ $counted == no || ${PORT[driver_known]-} == no ]]; then
    unseen "the error counters of ${PORT[driver]} are unknown; look in 'ethtool -S $subject'"
  elif ring_counts_too oversize && loss_at host && exceeds "${LOSS[lost]}" "$frames" "$OVERSIZE_LIMIT"; then
    share_of share "${LOSS[lost]}" $((frames + LOSS[lost])) frames
    unseen "$share were too long or found the ring full: ${LOSS[by]} counts both"
    caused_by drops.nic-overflow
  elif need_traffic "$frames"; then
    # Where long frames are not counted, nic.mtu says so.
    ! loss_at oversize || [[ ${DRIVER[oversize_limit]-} == port ]] || too_long=' or too long'
    share_of share $((errors + LOSS[lost])) "$frames" frames
    met_for_suricata "$share were damaged$too_long"
  fi
}
