recommend 'Know what a capture filter hides' advised per-capture by-hand from-yaml method=af-packet
needs=(CAPTURE.filtered)
read_from="Suricata's command line, and bpf-filter in 'suricata --dump-config'"
expected='no capture filter'

# The filter's own text holds addresses, so the audit never reads more than where it is.
judge() {
  local place='on the command line'
  if [[ ${CAPTURE[filtered]} == no ]]; then
    met 'there is no capture filter'
    return
  fi
  if [[ ${SURICATA[filtered]-} == no ]]; then
    place="in af-packet's entry for ${CAPTURE[interface]}"
    [[ ${CAPTURE[entry]-} != "${CAPTURE[entry_default]-}" && ${CONFIG["${CAPTURE[entry]-}.bpf-filter"]-} == '(hidden)' ]] ||
      place="in af-packet's default entry"
  elif [[ ${CONFIG['bpf-filter']-} == '(hidden)' ]]; then
    place='in the top-level bpf-filter'
  fi
  unmet "a filter $place discards packets before any counter sees them"
  advise "Read the filter $place, and remove it unless it is meant; then restart Suricata."
}
