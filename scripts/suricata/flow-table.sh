import advice/resize

recommend 'Size the flow table (flow.hash-size, prealloc, flow-timeouts)' advised per-suricata by-apply from-yaml
needs=(SURICATA.config)
from_sections=(flow.memcap)
read_from='flow, stream and flow-timeouts in suricata --dump-config, and the flow.active counter'
expected="at most $MOST_FLOWS_PER_BUCKET flows per hash bucket, free space in each memcap after preallocation, and no emergency timeout above its normal timeout"

judge() {
  local key bytes cap inverted short load planned=''
  count_memory "$subject"
  if [[ -n ${LAYOUT[replaced]-} ]]; then
    size_sensor
    count_memory "$subject"
    ((${SIZING["$subject/workers"]} <= MEMORY[workers])) || planned=", with the new layout's ${SIZING["$subject/workers"]} workers"
    count_preallocation "${SIZING["$subject/workers"]}"
  fi
  for key in flow.memcap stream.memcap stream.reassembly.memcap; do
    crowded "$key" || continue
    show_bytes bytes "${PREALLOCATED[$key]}"
    show_bytes cap "${VALUE[$key]}"
    unmet "${PREALLOCATED_BY[$key]} $bytes, and $key is $cap$planned"
  done
  inverted_timeouts inverted
  ((${#inverted[@]} == 0)) ||
    unmet "${inverted[0]} is ${inverted[2]} s, which is longer than the normal timeout of ${inverted[1]} s, so Suricata uses $((inverted[1] / 10)) s"
  judge_hash
  if [[ $verdict != warn ]] && has_given_load && planned_raises short "$subject" flow.hash-size; then
    given_load load
    unmet "$load needs a larger flow.hash-size than ${NOW["$subject/flow.hash-size"]}"
  fi
}

judge_hash() {
  local flows=${COUNTER['now/flow.active']-0} buckets=${VALUE['flow.hash-size']} managers=${VALUE['flow.managers']}
  if ((${SURICATA[major]-7} < 7)); then
    unseen 'Suricata counts active flows only in version 7 and later'
  elif hash_is_crowded; then
    unmet "$flows flows share $buckets buckets (flow.hash-size)"
  elif managers_are_few; then
    counted managers "$managers" 'flow manager'
    unmet "$managers must scan $flows flows in $buckets buckets"
  elif ! need_gauges; then
    return
  elif ((flows == 0)); then
    unseen "Suricata's statistics show no active flow; run the audit again under load"
  else
    met "$flows flows in $buckets buckets"
  fi
}

fix() {
  local inverted i values=()
  want_sizes "$subject" flow-table
  use_suricata "$subject"
  inverted_timeouts inverted
  # A third of the normal timeout, as in the stock file.
  for ((i = 0; i < ${#inverted[@]}; i += 3)); do values+=("${inverted[i]}" $(((inverted[i + 1] + 2) / 3))); done
  want yaml "$subject" "${values[@]}"
  ((${#steps[@]})) || [[ ${verdict-} != warn ]] || advise 'There is not enough RAM for a larger flow table. Add RAM, or shorten the flow timeouts.'
}
