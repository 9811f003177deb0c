import causes/shared/run

recommend 'Lose no alert inside Suricata' required measured per-suricata by-hand
read_from='detect.alert_queue_overflow and detect.alert'
expect 'under LIMIT of alerts thrown away, and no rule whose script keeps failing' "$LOSS_LIMIT"

judge() {
  local share lost=${COUNTER['lost/alert-queue']-0}
  if [[ ${SURICATA[detection]-} == no ]]; then
    not_applicable 'detection is turned off'
    return
  fi
  need_window || return
  find_causes
  [[ -z $verdict ]] && need_seen alert-queue && need_decoded || return 0
  share_of share "$lost" $((${COUNTER['detect.alert']-0} + lost)) alerts
  met "$share were thrown away"
}
