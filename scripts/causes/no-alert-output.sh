# Rules match, but no output logs the alerts. Turn on eve-log with the type alert, or the output fast.
import facts/yaml-keys

cause 'No output writes alerts' certain answers-alerts per-suricata diagnose-only typical_percent=100 order=3080
needs=(SURICATA.config_keys)
signs=(detect.alert)

detect() {
  local keys key output eve=''
  [[ ${SURICATA[detection]-} != no && " ${SURICATA[config_keys]}" == *' outputs.0'* ]] || return 0
  read -ra keys <<<"${SURICATA[config_keys]}"
  for key in "${keys[@]}"; do
    [[ $key == outputs.* && $key =~ ^(outputs\.[0-9]+\.[^.]+)\.(enabled|types\.[0-9]+)$ ]] || continue
    output=${BASH_REMATCH[1]}
    is_true "${CONFIG["$output.enabled"]-}" || continue
    case ${key#outputs.*.}/${CONFIG[$key]-} in
      @(fast|syslog|alert-@(debug|json-log|prelude|pf)|unified2-alert|lua).enabled/*) return 0 ;;
      eve-log.types.*/alert) ! is_true "${CONFIG["$key.${CONFIG[$key]}.enabled"]-yes}" || return 0 ;;
      eve-log.enabled/*) eve=on ;;
    esac
  done
  text='fast and eve-log are off'
  [[ -z $eve ]] || text="fast is off, and eve-log's types lack alert"
  [[ ${COUNTER['now/detect.alert']-0} == 0 ]] || text+=", so the ${COUNTER['now/detect.alert']} alerts that Suricata raised were not written"
  if [[ ${SURICATA[config_whole]-} == no ]]; then
    # A part may stop before the outputs that matter.
    [[ ${SURICATA[config_keys]} == *.eve-log.types.0* && ${SURICATA[config_keys]} == *.eve-log.enabled* ]] || return 0
    certainty=possible
    caution "in this part of the configuration, $text"
  elif from_statistics; then
    unmet "$text"
  else
    caution "$text"
  fi
}

remedy() {
  advise "In ${SURICATA[edit_in]-suricata.yaml}, under outputs, set 'enabled: yes' for eve-log and add '- alert' to its types. Then restart Suricata."
}
