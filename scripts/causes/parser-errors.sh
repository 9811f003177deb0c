import causes/shared/decoding

cause "A protocol's parser gives up on many flows" certain answers-alerts order=810
signs=(app_layer.error.http.parser)
reported_by=drops.decoding

detect() {
  local flows failed=${COUNTER['lost/parser-errors']-0}
  ((failed >= FEWEST_DOUBTED)) || return 0
  if weigh_parser_errors; then
    show_growth text parser-errors
    unmet "a parser gave up on $share: $text"
  elif has_share "$failed" "$flows" "$PARSER_LIMIT"; then
    unseen "a parser gave up on $share, which are too few for a result; audit with a longer --window"
  fi
}

remedy() {
  caused_by drops.memcaps drops.capture drops.truncation drops.wrong-thread drops.gaps
  advise "Fix any loss first. The 'anomaly' events of eve.json then name the error and the hosts."
}
