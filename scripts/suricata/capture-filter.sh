import advice/config

recommend 'Check what a capture filter (bpf-filter) hides' advised per-capture by-hand from-yaml method=af-packet
needs=(CAPTURE.filtered)
read_from="Suricata's command line, and bpf-filter in 'suricata --dump-config'"
expected='no capture filter'

# The filter's own text holds addresses, so the audit never reads more than where it is.
judge() {
  local place=''
  if [[ ${CAPTURE[filtered]} == no ]]; then
    met 'there is no capture filter'
    return
  fi
  if [[ ${SURICATA[filtered]-} == no ]]; then
    place="in the af-packet entry for ${CAPTURE[interface]}"
    [[ ${CAPTURE[entry]-} != "${CAPTURE[entry_default]-}" && ${CONFIG["${CAPTURE[entry]-}.bpf-filter"]-} == '(hidden)' ]] ||
      place="in the af-packet entry named default"
  elif [[ ${CONFIG['bpf-filter']-} == '(hidden)' ]]; then
    place='at the top level'
  fi
  if [[ -n $place ]]; then
    unmet "a bpf-filter $place discards packets before Suricata counts them"
    advise_edit "$place" 'review bpf-filter, and remove it unless you want to ignore that traffic'
  else
    unmet 'a filter on the command line discards packets before Suricata counts them'
    advise 'Review the filter in the command that starts Suricata, and remove it unless you want to ignore that traffic. Then restart Suricata.'
  fi
}
