# All packets of an ERSPAN session have one outer header, so one worker gets them all.
# End the tunnel before the capture.
import causes/shared/rings

cause 'A tunnel takes the traffic to one worker' possible proves-loss stage=capture-ring order=275
reported_by=drops.capture
explains=(overflow elephant)
signs=(decoder.erspan)

# The kernel's flow hash looks inside plain GRE, but not inside ERSPAN.
detect() {
  too_many "${COUNTER['decoder.erspan']-0}" "${COUNTER['decoder.pkts']-0}" packets 500000 || return 0
  if was_found elephant; then
    certainty=likely
  elif ((LOAD_WORKERS)) || [[ -n ${CAPTURE[share_names]-} || ${CAPTURE[threads]-} == 1 ]]; then
    return 0
  else
    ask_for_load
  fi
  evidence "$share came in ERSPAN, which counts as one flow when packets are distributed over the workers"
}

remedy() {
  advise "End the tunnel before the capture: on the packet broker, or on a device made with 'ip link add ... type erspan'. Capture on that device, and restart Suricata. More workers will not help."
}
