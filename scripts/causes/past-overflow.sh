import causes/shared/rings

cause 'The AF_PACKET rings overflowed for a while' certain order=210
signs=(capture.kernel_drops)
reported_by=drops.capture

detect() {
  local span age when=ago
  overflowed_earlier && loses past packets || return 0
  show_span span "${COUNTER[past_span]-0}"
  show_span age "${COUNTER[past_age]-0}"
  ! from_statistics || when="before the run's last record"
  when+=${COUNTER[past_restarted]:+, before a restart; it has not carried that load since}
  caution "its Suricata dropped $share in the $span that ended $age $when"
  [[ ${SURICATA[captures]-} != *' '* || ${CAPTURE[share_dropped_ever]-0} != 0 ]] || certainty=possible
}

remedy() { advise_without_load; }
