# The tuning keys that Suricata 7 or later does not read.
import core/methods

# For a pasted configuration of no known version. Later than the table, so that only what no release reads is reported.
ANY_LATE_RELEASE=8.0.999

facts_keys() {
  [[ -n ${NAMES[CONFIG]-} ]] || return 0
  print_keys >"$WORK/keys"
  parse_with parse/keys -f "$SCRIPTS/core/distance.awk" "$WORK/keys"
}

print_keys() {
  local keys name key version captured=
  # Instances may share one file, so an entry is in use if any of them captures its port.
  for name in ${NAMES[CAPTURE]-}; do
    use CAPTURE "$name"
    [[ ${CAPTURE[method]-} != "$USUAL_METHOD" ]] || captured+=${captured:+ }${CAPTURE[interface]}
  done
  for name in ${NAMES[CONFIG]}; do
    use_suricata "$name"
    version=${SURICATA[version]-}
    [[ -z ${SURICATA[config_whole]-} || ${CONFIG['suricata-version']-} == [56].* ]] || : "${version:=${LOG[version]-$ANY_LATE_RELEASE}}"
    [[ -n ${SURICATA[config]-} && $version == @([7-9]|[1-9][0-9]).* ]] || continue
    printf 'instance\t%s\t%s\t%s\t%s\n' "$name" "$version" "${SURICATA[captures]:+$captured}" "${SURICATA[config_whole]-}"
    read -ra keys <<<"${SURICATA[config_keys]-}"
    for key in "${keys[@]}"; do printf 'key\t%s\t%s\n' "$key" "${CONFIG[$key]-}"; done
  done
  use_port ''
}
