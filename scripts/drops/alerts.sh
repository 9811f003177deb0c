import advice/loss

title='Lose no alert inside Suricata'
level=required
about=suricata
nature=measured
fixed_by=operator
read_from='detect.alert_queue_overflow and detect.alert'
show_limit tolerated "$LOSS_LIMIT"
expected="under $tolerated of alerts thrown away, and no rule whose script keeps failing"

judge() {
  local share text lost=${COUNTER['lost/alert-queue']-0}
  local alerts=$((${COUNTER['detect.alert']-0} + lost))
  if [[ ${SURICATA[detection]-} == no ]]; then
    not_applicable 'detection is turned off'
    return
  fi
  need_window || return
  share_of share "$lost" "$alerts" alerts
  text="$share were thrown away in ${COUNTER[span]} s, past the ${CONFIG['packet-alert-max']:+${CONFIG['packet-alert-max']} of }packet-alert-max on one packet"
  # Alerts are few, so a handful of them is worth a warning.
  if ((lost)) && has_share "$lost" "$alerts" "$LOSS_LIMIT"; then
    if exceeds "$lost" "$alerts" "$LOSS_LIMIT"; then unmet "$text"; else caution "$text"; fi
    symptom alert-queue
    advise "Find the rules that alert together on one packet, and turn off those that you do not need. Or double packet-alert-max (15 by default) in ${SURICATA[edit_in]-suricata.yaml}, and restart Suricata."
  fi
  if ((${COUNTER['lost/lua']-0} >= FEWEST_EVENTS)); then
    show_growth text lua
    caution "the Lua scripts of rules failed, and could not match: $text"
    symptom rule-scripts
    advise 'suricata.log names each script at its first failure. Mend it, or raise the limits under security.lua.'
  fi
  [[ -z $verdict ]] && need_seen alert-queue && need_decoded || return 0
  met "$share were thrown away"
}
