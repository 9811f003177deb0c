import causes/shared/rings

cause 'The AF_PACKET rings overflow' certain stage=capture-ring order=200
signs=(capture.kernel_drops)
reported_by=drops.capture

detect() {
  loses capture-ring packets || return 0
  if [[ -n ${CAPTURE[swamped]-} ]]; then
    unmet "a worker has not caught up with its ring in ${COUNTER[span]} s, and so reports neither packets nor drops"
  else
    unmet "$share dropped in ${COUNTER[span]} s${CAPTURE[traffic_shared]:+, on all ports of this Suricata together}"
    method itemise_drops
    [[ -z ${CAPTURE[traffic_shared]-} ]] || certainty=possible
  fi
}

# Where the load was seen, another cause explains this one.
remedy() {
  if ((!LOAD_WORKERS && ${MACHINE[top_suricata]-100} >= EASY_PERCENT)) || from_other_method; then advise_without_load; fi
}
