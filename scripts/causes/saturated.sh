cause 'Every worker is saturated' certain stage=capture-ring order=260
signs=(capture.kernel_drops)
reported_by=drops.capture
explains=(overflow)
needs=(CAPTURE.load_busy)

detect() {
  local queued='' busy=$LOAD_MOST
  ((LOAD_OVERWORKED * 4 > LOAD_WORKERS * 3)) || return 0
  ((LOAD_MOST >= SATURATED_PERCENT)) || busy=$((busy + LOAD_WAITING)) queued=', counting the wait for a CPU'
  [[ -z ${CAPTURE[load_pasted]-} ]] || certainty=likely
  if ((LOAD_WORKERS == 1)); then
    evidence "its only worker is $busy% busy$queued"
  else
    evidence "$LOAD_OVERWORKED of $LOAD_WORKERS workers are over $SATURATED_PERCENT% busy$queued"
  fi
}

remedy() {
  caused_by suricata.runmode suricata.threads suricata.hyperscan
  name_port text "${CAPTURE[interface]}"
  advise "Give $text more than its $LOAD_WORKERS workers, if 'top' shows CPUs that are idle. Or give it less work: fewer rules, or bypass for encrypted and bulk flows. A larger ring will not help."
}
