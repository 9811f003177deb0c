cause 'Alerts are discarded, because one packet raises too many' certain answers-alerts order=1000
signs=(detect.alert_queue_overflow)
reported_by=drops.alerts

# Alerts are few, so a handful of them is worth a warning.
detect() {
  local lost=${COUNTER['lost/alert-queue']-0}
  local alerts=$((${COUNTER['detect.alert']-0} + lost))
  ((lost)) && has_share "$lost" "$alerts" "$LOSS_LIMIT" || return 0
  share_of share "$lost" "$alerts" alerts
  text="$share were thrown away in ${COUNTER[span]} s, past the ${CONFIG['packet-alert-max']:+${CONFIG['packet-alert-max']} of }packet-alert-max on one packet"
  if exceeds "$lost" "$alerts" "$LOSS_LIMIT"; then unmet "$text"; else caution "$text"; fi
}

remedy() {
  advise "Find the rules that alert together on one packet, and turn off those that you do not need. Or double packet-alert-max (15 by default) in ${SURICATA[edit_in]-suricata.yaml}, and restart Suricata."
}
