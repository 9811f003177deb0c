# What an inline Suricata passed on, and why it held the rest back. data/suricata-counters.tsv has the counters.
import model/loss facts/yaml-keys

# The reasons that are no operator's choice. Traffic provokes some of the first four on any link.
STRAY_REASONS=(blocked-midstream blocked-app-layer blocked-invalid blocked-flows)
FAULT_REASONS=(blocked-memcap blocked-error unsent)

declare -gA HELD_BACK=()

# Whether the Suricata in use forwards, by its configuration or its counters.
forwards() {
  has_inline_capture || [[ -n ${COUNTER['now/ips.accepted']-}${COUNTER['now/ips.blocked']-}${COUNTER['by/unsent']-} ]]
}

# Whether it is in IPS mode, and does not only copy.
can_block() {
  local capture mode
  for capture in ${SURICATA[captures]-}; do
    ! fact mode CAPTURE "$capture" copy_mode || [[ $mode != ips ]] || return 0
  done
  [[ -n ${COUNTER['now/ips.accepted']-}${COUNTER['now/ips.blocked']-} ]]
}

# Sets, in packets:
#   FORWARD_IN, FORWARD_LOST    what it had to pass on; what it did not, through no rule
#   HELD_BACK                   that loss, by reason
#   BY_RULES, UNEXPLAINED       blocked as the operator chose; blocked for a reason that is not counted
#   POLICY_FLOWS_GUESSED        the part of UNEXPLAINED that is likely an exception policy's
weigh_forwarding() {
  local reason blocked=${COUNTER['lost/blocked']-0}
  HELD_BACK=() FORWARD_LOST=0 POLICY_FLOWS_GUESSED=0
  BY_RULES=$((${COUNTER['lost/blocked-rules']-0} + ${COUNTER['lost/blocked-urgent']-0}))
  for reason in "${STRAY_REASONS[@]}" "${FAULT_REASONS[@]}"; do HELD_BACK[$reason]=${COUNTER["lost/$reason"]-0}; done
  attribute_blocked_flows
  for reason in "${!HELD_BACK[@]}"; do FORWARD_LOST=$((FORWARD_LOST + ${HELD_BACK[$reason]})); done
  UNEXPLAINED=$((blocked - BY_RULES - FORWARD_LOST + ${HELD_BACK[unsent]})) UNEXPLAINED=$((UNEXPLAINED > 0 ? UNEXPLAINED : 0))
  blocked=$((blocked + ${COUNTER['lost/blocked-firewall']-0})) BY_RULES=$((BY_RULES + ${COUNTER['lost/blocked-firewall']-0}))
  FORWARD_IN=$((${COUNTER['ips.accepted']-0} + ${COUNTER['ips.replaced']-0} + blocked))
  ((FORWARD_IN)) || FORWARD_IN=${COUNTER['decoder.pkts']-0}
}

# Rules and exception policies both block whole flows, and before late releases of version 8 one counter has the later
# packets of both. Who blocked the first packets tells whose they are.
attribute_blocked_flows() {
  local later=${COUNTER['lost/blocked-later']-0} rules=${COUNTER['lost/blocked-rules']-0}
  local policies=$((${HELD_BACK['blocked-midstream']} + ${HELD_BACK['blocked-app-layer']} + ${HELD_BACK['blocked-memcap']}))
  if [[ -n ${COUNTER['ever/blocked-flows']-} ]]; then
    BY_RULES=$((BY_RULES + later))
  elif [[ ${COUNTER['ever/blocked-rules']-0} == 0 && -z ${COUNTER['unseen/blocked-rules']-} ]]; then
    HELD_BACK['blocked-flows']=$later
  elif ((policies)); then
    POLICY_FLOWS_GUESSED=$((later * (1000 * policies / (policies + rules)) / 1000))
    BY_RULES=$((BY_RULES + later - POLICY_FLOWS_GUESSED))
  elif [[ -z ${COUNTER['unseen/blocked-midstream']-}${COUNTER['unseen/blocked-app-layer']-}${COUNTER['unseen/blocked-memcap']-} ]]; then
    BY_RULES=$((BY_RULES + later))
  fi
}
