# The tuning keys that Suricata 7 or later does not read.
import core/methods

facts_keys() {
  [[ -n ${NAMES[CONFIG]-} ]] || return 0
  print_keys >"$WORK/keys"
  parse_with parse/keys -f "$SCRIPTS/core/distance.awk" "$WORK/keys"
}

print_keys() {
  local keys name key captured=
  # Instances may share one file, so an entry is in use if any of them captures its port.
  for name in ${NAMES[CAPTURE]-}; do
    use CAPTURE "$name"
    [[ ${CAPTURE[method]} != "$USUAL_METHOD" ]] || captured+=${captured:+ }${CAPTURE[interface]}
  done
  for name in ${NAMES[CONFIG]}; do
    use_suricata "$name"
    [[ -n ${SURICATA[config]-} && ${SURICATA[major]-0} -ge 7 ]] || continue
    printf 'instance\t%s\t%s\t%s\n' "$name" "${SURICATA[version]-}" "${SURICATA[captures]:+$captured}"
    read -ra keys <<<"${SURICATA[config_keys]-}"
    for key in "${keys[@]}"; do printf 'key\t%s\t%s\n' "$key" "${CONFIG[$key]-}"; done
  done
  use_port ''
}
