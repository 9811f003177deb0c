# What the causes of drops.capture share, for the capture in use.
import advice/loss advice/resize

# Whether the rings overflowed in the last day, and do not now. The log's history is of all ports together, and
# threads that have never dropped had no part in this run's.
overflowed_earlier() {
  ! is_losing capture-ring && is_losing past &&
    [[ ${CAPTURE[share_dropped_ever]-} != 0 || -n ${COUNTER[past_restarted]-} || ${SURICATA[captures]-} != *' '* ]]
}

ring_is_short() {
  size_sensor
  use_capture "$subject"
  [[ -n ${NOW["$subject/ring-size"]-} ]] && ((${CHOSEN["$subject/ring-size"]} > ${NOW["$subject/ring-size"]}))
}

# Whether the rings overflow though the workers have time, and nothing else explains it. Says so in `text`.
overflows_at_ease() {
  [[ ${FOUND_CAUSES[*]} == overflow ]] && ((LOAD_WORKERS)) || return
  text="the busiest worker is only $LOAD_MOST% busy"
  [[ -n ${CAPTURE[load_waiting]-} ]] || text+=' (its wait for a CPU was not seen)'
}

advise_without_load() {
  if from_statistics; then
    advise "Run 'suritune drops' on the sensor while it is dropping, or watch 'top -H'. If every worker is near 100%, add workers or remove rules. If one is, find its large flow. If none is, raise ring-size."
    return
  fi
  advise 'Audit again while it is dropping: the load on the workers then shows the cause.'
  if ring_is_short; then with_cause bursts remedy; else with_cause stall remedy; fi
}

advise_on_elephants() {
  advise "Find the flow or tunnel that fills $1: the flow records of eve.json with the most packets. Bypass or filter it if it is trusted, and have tunnels stripped before the sensor. More workers will not help, as a flow stays on one."
}
