import advice/resize causes/shared/filling

recommend 'Size flow.memcap, stream.memcap and stream.reassembly.memcap' advised per-suricata by-apply from-yaml
needs=(SURICATA.config)
from_sections=(stream.memcap stream.reassembly.memcap)
read_from="suricata --dump-config, and the memuse counters"
expected="every memcap has a limit, and is less than $FULL_PERCENT% full"

judge() {
  local key short load text
  count_memory "$subject"
  for key in stream.memcap stream.reassembly.memcap; do
    ((${VALUE[$key]})) || unmet "$key is 0, which means no limit"
  done
  ! http_unbounded || unmet 'an HTTP body limit is 0, which means no limit, and there is no HTTP memcap'
  for key in "${MEMCAPS[@]}"; do
    ! describe_unfiled text "$key" || unmet "$text"
  done
  [[ -z ${COUNTER[seen]-} ]] || judge_gauges
  if [[ $verdict != warn ]] && has_given_load && planned_raises short "$subject" "${MEMCAPS[@]}"; then
    given_load load
    unmet "$load needs more than $short allows"
  fi
  need_gauges || return
  for key in flow.memcap stream.memcap stream.reassembly.memcap; do
    # Preallocation alone keeps these above zero, so an absent gauge was not reported.
    [[ -n ${COUNTER["now/${MEMCAP_GAUGE[$key]}"]-} ]] || unseen "Suricata's statistics do not include ${MEMCAP_GAUGE[$key]}"
  done
  # A memcap can be reached between two readings of its gauge.
  need_window || return
  for key in "${MEMCAPS[@]}"; do
    ! memcap_unseen "$key" || unseen "${COUNTER["unseen/$key"]}"
  done
}

judge_gauges() {
  local key used cap share fullest=0
  for key in "${MEMCAPS[@]}"; do
    memcap_in_use used "$key"
    ((${VALUE[$key]})) || continue
    share=$((used / (${VALUE[$key]} / 100 + 1)))
    ((share <= fullest)) || fullest=$share
    show_bytes cap "${VALUE[$key]}"
    show_bytes used "$used"
    if memcap_is_full "$key"; then
      unmet "$key is $cap, and $used of it is in use"
      explain_filling "$key"
    elif memcap_reached "$key"; then
      unmet "$key is $cap, and traffic has reached it"
      explain_filling "$key"
      caused_by drops.memcaps
    fi
  done
  met "no memcap that Suricata reports is more than $((fullest + 1))% full"
}

fix() {
  local key stuck=()
  want_sizes "$subject" memcaps
  count_memory "$subject"
  for key in "${MEMCAPS[@]}"; do
    { memcap_is_full "$key" || memcap_reached "$key"; } && ((${CHOSEN["$subject/$key"]} <= ${VALUE[$key]})) && stuck+=("$key")
  done
  ((${#stuck[@]})) || return 0
  listed key "${stuck[@]}"
  advise "Raising $key would leave too little RAM for the rules and the system. Add RAM, or reduce flow-timeouts and stream.reassembly.depth."
}
