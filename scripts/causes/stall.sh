import causes/shared/rings

cause 'Something pauses the workers' possible proves-loss stage=capture-ring order=290
signs=(capture.kernel_drops)
reported_by=drops.capture
explains=(overflow)

detect() {
  ! from_other_method && overflows_at_ease && ! ring_is_short || return 0
  if from_statistics; then
    evidence "$text and a ring-size of ${CAPTURE[ring_size]} is ample, so something paused the workers, or the load was higher at another time"
  elif [[ -z ${NOW["$subject/ring-size"]-} ]]; then
    evidence "$text, so a burst or a pause overran the rings, whose size is unknown"
  else
    evidence "$text and the rings suit the load, so something paused the workers"
  fi
}

remedy() {
  advise "Look for what delayed the workers at that time: a rule reload, a slow or full log disk, a backup, a paused process or guest. Check suricata.log and the journal."
}
