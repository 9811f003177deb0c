import advice/loss advice/nic

title='Keep damaged frames off the link'
level=required
about=port
nature=measured
fixed_by=operator
needs=(PORT.traffic_packets)
read_from='ethtool -S SUBJECT'
show_limit tolerated "$ERROR_LIMIT"
expected="CRC, length or other MAC errors in under $tolerated of frames"

judge() {
  local errors=${PORT[lost_errors]-0} oversize=${PORT[lost_oversize]-0} share too_long=''
  local frames=$((PORT[traffic_packets] + errors + oversize))
  if exceeds "$errors" "$frames" "$ERROR_LIMIT"; then
    share_of share "$errors" "$frames" frames
    unmet "$share arrived damaged, by ${PORT[lost_errors_by]}"
    symptom damaged-frames
    advise "Clean or replace the fibre, cable or optic of $subject ('ethtool -m $subject' shows the light that it receives), and check that speed and FEC match the other end."
  fi
  if exceeds "$oversize" "$frames" "$OVERSIZE_LIMIT"; then
    share_of share "$oversize" "$frames" frames
    unmet "$share were too long for an MTU of ${PORT[mtu]-?}, by ${PORT[lost_oversize_by]}"
    symptom oversize
    caused_by nic.mtu
    advise "Raise the MTU of $subject to the largest on the mirrored network, and then restart Suricata."
  fi
  [[ -z $verdict ]] && need_loss_counters errors oversize || return 0
  if [[ -z ${PORT[lost_errors]-} && ${PORT[virtual]-} == yes ]]; then
    not_applicable 'a virtual port has no wire to damage frames'
  elif [[ -z ${PORT[lost_errors]-} || ${PORT[driver_known]-} == no ]]; then
    unseen "the error counters of ${PORT[driver]} are unknown; look in 'ethtool -S $subject'"
  elif [[ ${PORT[lost_host_or]-} == oversize ]] && exceeds "${PORT[lost_host]}" "$frames" "$OVERSIZE_LIMIT"; then
    share_of share "${PORT[lost_host]}" $((frames + PORT[lost_host])) frames
    unseen "$share were too long or found the ring full: ${PORT[lost_host_by]} counts both"
    caused_by drops.nic-overflow
  elif need_traffic "$frames"; then
    share_of share $((errors + oversize)) "$frames" frames
    # Where long frames are not counted, nic.mtu says so.
    [[ -z ${PORT[lost_oversize]-} || ${DRIVER[oversize_limit]-} == port ]] || too_long=' or too long'
    met_for_suricata "$share were damaged$too_long"
  fi
}
