# What Suricata preallocates at start is more than a memcap allows. Raise that memcap, or preallocate less.
import causes/shared/log model/memory/startup

cause 'Suricata would not start with this configuration' likely answers-start per-suricata order=2400
explains=(suricata.flow-table)
needs=(SURICATA.config_whole)

# A log or statistics tell better. A piece of a file may leave a memcap out, which then is not judged.
detect() {
  local memcap needed taken allowed enough
  [[ ${LOG[state]-unknown} == unknown && -z ${COUNTER[span]-} ]] && ! has_reason || return 0
  count_memory "$subject"
  for memcap in "${!PREALLOCATED_BY[@]}"; do
    [[ ${SURICATA[config_whole]} == yes || -n ${CONFIG[$memcap]-} ]] || continue
    overflows_at_start needed "$memcap" "${MEMORY[workers]}" || continue
    show_bytes taken "$needed"
    show_bytes allowed "${VALUE[$memcap]}"
    power_of_two enough $((2 * needed >> 20))
    unmet "its start takes at least $taken out of $memcap, which is $allowed"
    advise "In suricata.yaml, set $memcap to ${enough}mb, or preallocate less."
  done
}

remedy() { advise "$START_AGAIN"; }
