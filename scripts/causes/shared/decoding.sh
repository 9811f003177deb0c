# What the Suricata in use could not decode or parse. Each sets `share`, and says whether it is too much.
import advice/loss

# In millionths of the flows of known protocols. Sound links show a percent or two, mostly of TLS (judged).
PARSER_LIMIT=100000

# Packets that are cut short are invalid too, and drops.truncation judges those.
weigh_undecoded() {
  local invalid=$((${COUNTER['lost/undecoded']-0} - ${COUNTER['lost/cut']-0}))
  too_many $((invalid > 0 ? invalid : 0)) "${COUNTER['decoder.pkts']-0}" packets "$STRAY_LIMIT"
}

# Also sets `flows`.
weigh_parser_errors() {
  local name
  flows=0
  for name in "${!COUNTER[@]}"; do
    [[ $name != app_layer.flow.* || $name == *.failed_* ]] || flows=$((flows + ${COUNTER[$name]}))
  done
  too_many "${COUNTER['lost/parser-errors']-0}" "$flows" flows "$PARSER_LIMIT"
}
