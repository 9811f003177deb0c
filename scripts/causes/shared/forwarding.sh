# What the causes of drops.forwarding share. Both functions come after weigh_forwarding, and judge the cause in hand.
import advice/loss model/forwarding

# In millionths. Past this, it is not scans and late packets any more: connections hang (judged).
OUTAGE_LIMIT=50000

declare -gA WHY_BLOCKED=(
  ['blocked-midstream']='for a missing handshake' ['blocked-app-layer']='at an error of a parser'
  ['blocked-invalid']="as invalid for their session" ['blocked-flows']='in flows that an exception policy blocked whole'
)

# detect_fault WHAT-HAPPENED
detect_fault() {
  if too_many "${HELD_BACK[$cause]}" "$FORWARD_IN" packets "$LOSS_LIMIT"; then
    show_growth text "$cause"
    unmet "$share $1: $text"
  fi
  doubt_handful "${HELD_BACK[$cause]}" "$FORWARD_IN" "$share were not passed on"
}

# Packets that are blocked for their flow's state count together, under the cause of most of them.
detect_strays() {
  local reason strays=0 reasons=()
  leads_the_strays || return 0
  for reason in "${STRAY_REASONS[@]}"; do
    ((${HELD_BACK[$reason]})) || continue
    strays=$((strays + ${HELD_BACK[$reason]}))
    reasons+=("${HELD_BACK[$reason]} ${WHY_BLOCKED[$reason]}")
  done
  listed text "${reasons[@]}"
  if too_many "$strays" "$FORWARD_IN" packets "$OUTAGE_LIMIT"; then
    unmet "$share were blocked by no rule: $text"
  elif exceeds "$strays" "$FORWARD_IN" "$STRAY_LIMIT"; then
    caution "$share were blocked by no rule: $text"
  elif exceeds $((strays + POLICY_FLOWS_GUESSED)) "$FORWARD_IN" "$STRAY_LIMIT"; then
    share_of share $((strays + POLICY_FLOWS_GUESSED)) "$FORWARD_IN" packets
    caution "about $share were blocked for another reason than a rule, as estimated from the first blocked packets of their flows: $text"
    certainty=likely
  else
    doubt_handful "$strays" "$FORWARD_IN" "$share were blocked by no rule"
  fi
}

# The later packets of a flow go with whatever blocked its first.
leads_the_strays() {
  local reason first=blocked-flows most=0 later=$((${HELD_BACK['blocked-flows']} + POLICY_FLOWS_GUESSED))
  for reason in blocked-midstream blocked-app-layer blocked-memcap; do
    ((${HELD_BACK[$reason]} <= most)) || first=$reason most=${HELD_BACK[$reason]}
  done
  ((most + later >= ${HELD_BACK['blocked-invalid']})) || first=blocked-invalid
  [[ $first == "$cause" ]]
}
