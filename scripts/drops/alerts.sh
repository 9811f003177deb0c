import causes/shared/run

title='Lose no alert inside Suricata'
level=required
about=suricata
nature=measured
fixed_by=operator
read_from='detect.alert_queue_overflow and detect.alert'
show_limit tolerated "$LOSS_LIMIT"
expected="under $tolerated of alerts thrown away, and no rule whose script keeps failing"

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
