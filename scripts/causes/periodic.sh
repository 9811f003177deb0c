import causes/shared/rings

cause 'Something on a timer delays the workers' likely drops-only stage=capture-ring order=300
signs=(capture.kernel_drops)
reported_by=drops.capture
explains=(overflow past-overflow stall)

# A period turns an unexplained overflow into a suspect. `drops` finds it in the whole log.
detect() {
  [[ -n ${SPIKE_PERIOD-} ]] && has "${FOUND_CAUSES[*]: -1}" "${explains[*]}" || return 0
  evidence "$SPIKES spikes of loss came $SPIKE_PERIOD s apart"
}

remedy() {
  local ring=ring-size
  ! from_other_method || ring="the capture's buffers"
  from_statistics || ! ring_is_short || caused_by suricata.ring
  advise "Find what runs every $SPIKE_PERIOD s: a rule reload, log rotation, a cron job or timer, or a backup or scan across the link. Move it off the workers' CPUs, or increase $ring so that it lasts through the delay."
}
