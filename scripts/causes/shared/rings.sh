# What the causes of drops.capture share, for the capture in use.
import advice/loss advice/resize
import_methods advice

# Whether the rings overflowed in the last day, and do not now. The log's history is of all ports together, and
# threads that have never dropped had no part in this run's.
overflowed_earlier() {
  ! is_losing capture-ring && is_losing past &&
    [[ ${CAPTURE[share_dropped_ever]-} != 0 || -n ${COUNTER[past_restarted]-} || ${SURICATA[captures]-} != *' '* ]]
}

# Files show no peak rate to size a ring by. Below this many frames, a longer ring is the first thing to try (judged).
AMPLE_RING=32768
# Under this much of one CPU for all its threads, no worker is short of time. Over this much idle, the machine is not.
EASY_PERCENT=50

ring_is_short() {
  if from_statistics; then
    ((${CAPTURE[ring_size]-0} < AMPLE_RING))
    return
  fi
  size_sensor
  use_capture "$subject"
  [[ -n ${NOW["$subject/ring-size"]-} ]] && ((${CHOSEN["$subject/ring-size"]} > ${NOW["$subject/ring-size"]}))
}

# Whether the rings overflow though the workers have time, and nothing else explains it. Says so in `text`.
overflows_at_ease() {
  [[ ${FOUND_CAUSES[*]} == overflow ]] || return
  if ((!LOAD_WORKERS)); then
    text="Suricata's threads together use only ${MACHINE[top_suricata]-}% of one CPU"
    ((${MACHINE[top_suricata]-100} < EASY_PERCENT))
    return
  fi
  text="the busiest worker is only $LOAD_MOST% busy"
  [[ -n ${CAPTURE[load_waiting]-}${CAPTURE[load_pasted]-} ]] || text+=' (its wait for a CPU is unknown)'
}

# The advice for another method's overflow is its hook `advise_on_overflow`, or else in diagnose/methods.jq.
from_other_method() { [[ ${CAPTURE[method]-$USUAL_METHOD} != "$USUAL_METHOD" ]]; }

# shellcheck disable=SC2016  # the reader's shell expands it
ask_for_load() { ask_for 'top -H -b -n 2 -w 200 -p "$(pgrep -d, Suricata-Main)"' 'how busy each worker is'; }

advise_without_load() {
  ! method advise_on_overflow || return 0
  if from_statistics; then
    ask_for_load
    if ((${MACHINE[top_idle]-0} > EASY_PERCENT)); then
      advise "The machine is ${MACHINE[top_idle]}% idle, so more CPUs will not help. Check how the load is distributed over the workers."
    elif ((${MACHINE[top_idle]-100} <= 100 - SATURATED_PERCENT)); then
      advise "The machine is only ${MACHINE[top_idle]}% idle, so it is short of CPU time. Stop other work on it, or remove rules."
    fi
    advise "Run 'suritune drops' on the sensor while it is dropping, or watch 'top -H'. If every worker is near 100%, add workers or remove rules. If one is, find its large flow. If none is, raise ring-size."
    return
  fi
  advise 'Audit again while it is dropping: the load on the workers then shows the cause.'
  if ring_is_short; then with_cause bursts remedy; else with_cause stall remedy; fi
}

advise_on_elephants() {
  advise "Find the flow or tunnel that fills $1: the flow records of eve.json with the most packets. Bypass or filter it if it is trusted, and have tunnels stripped before the sensor. More workers will not help, as a flow stays on one."
}
