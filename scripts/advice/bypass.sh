# What the Suricata in use is set to bypass, whether it does, and the settings that bypass encrypted flows alone.
import advice/config core/shares core/words

TLS_KEY=app-layer.protocols.tls.encryption-handling
SSH_KEY=app-layer.protocols.ssh.encryption-handling
# No setting bypasses QUIC, so a rule does. Its key is a name: a number would replace a file that the operator adds later.
QUIC_KEY=rule-files.suritune-quic
QUIC_FILE=bypass-quic.suritune.rules
# The first bit of a QUIC packet is clear once the handshake is over (RFC 9000, section 17.3).
read -r QUIC_RULE <"$SCRIPTS/data/bypass-quic.rules"

# Sets `local_bypass` and `tls_bypass` (yes or no), `depth`, and two lists of words for what is bypassed:
# `encrypted`, and `bypassed`, which has long flows too.
# On Suricata 7, stream.bypass governs TLS, and SSH has no key. On 8, each acts alone.
weigh_bypass() {
  local shown ssh=${CONFIG[$SSH_KEY]-}
  local_bypass=no tls_bypass=no encrypted=() bypassed=()
  ! is_true "${CONFIG['stream.bypass']-}" || local_bypass=yes
  [[ ${CONFIG[$TLS_KEY]-} != bypass ]] || tls_bypass=yes
  parse_size depth "${CONFIG['stream.reassembly.depth']-0}" || depth=0
  if keys_act_alone || [[ $local_bypass == yes ]]; then
    keys_act_alone || ssh=bypass
    [[ $tls_bypass == no ]] || encrypted+=('TLS after its handshake')
    [[ $ssh != bypass ]] || ! is_true "${CONFIG['app-layer.protocols.ssh.enabled']-yes}" || encrypted+=('SSH after its key exchange')
  fi
  [[ -z ${CONFIG[$QUIC_KEY]-} ]] || encrypted+=('QUIC after its handshake')
  show_bytes shown "$depth"
  [[ $local_bypass == no ]] || ((depth == 0)) || bypassed+=("flows after $shown")
  bypassed+=("${encrypted[@]}")
}

keys_act_alone() { ((${SURICATA[major]-8} >= 8)); }

# is_taken ID: the operator has named this trade-off.
is_taken() { has "$1" "${OPTION[only]-} ${OPTION['trade-offs']-}"; }

# state_cost TEXT: what a trade-off costs. A plan that takes it says so too.
state_cost() {
  advise "$1"
  [[ -z ${OPTION[planning]-} ]] || ! is_taken "$id" || print_record note "$id: $1"
}

# judge_bypassing WHAT...: the verdict on a Suricata that is set to bypass these.
judge_bypassing() {
  local shown packets flows=${COUNTER['now/app_layer.flow.tls']-0} handed
  listed shown "$@"
  packets=$((${COUNTER['now/flow_bypassed.local_pkts']-0} + ${COUNTER['now/flow_bypassed.local_capture_pkts']-0}))
  packets=$((packets + ${COUNTER['now/flow_bypassed.pkts']-0}))
  count_handed_over handed
  if ((packets)); then
    met "Suricata bypasses $shown: $packets packets since it started"
  elif [[ $handed != 0 || -z ${COUNTER['now/flow_bypassed.local_pkts']-}${COUNTER[sparse]-} ]]; then
    met "Suricata bypasses $shown"
  elif [[ $shown == *TLS* ]] && ((flows >= FEWEST_EVENTS)); then
    unmet "Suricata is configured to bypass $shown, but has bypassed no packet in $flows TLS flows"
    caused_by suricata.running drops.traffic
    advise 'If you changed the setting after Suricata started, restart Suricata. Otherwise, check that Suricata receives both directions of each flow.'
  else
    met "Suricata bypasses $shown, but has seen no such flow yet"
  fi
}

# count_handed_over VARIABLE: the flows that it has put in the kernel's tables; empty where those were not seen.
# Suricata counts their packets only when it next checks their timeout, 100 s later.
count_handed_over() {
  local _capture _flows _sum=0
  for _capture in ${SURICATA[captures]-}; do
    fact _flows CAPTURE "$_capture" bypass || continue
    [[ $_flows == yes ]] || continue
    fact _flows CAPTURE "$_capture" bypass_handed || { _sum='' && break; }
    _sum=$((_sum + _flows))
  done
  printf -v "$1" %s "$_sum"
}

# want_encrypted_bypass INSTANCE: follows weigh_bypass.
want_encrypted_bypass() {
  local values=()
  state_cost 'Rules will see only the handshake of a TLS, SSH or QUIC flow. Rules on the size or content of later packets will stop matching.'
  [[ $tls_bypass == yes ]] || values+=("$TLS_KEY" bypass)
  if keys_act_alone; then
    [[ ${CONFIG[$SSH_KEY]-} == bypass ]] || values+=("$SSH_KEY" bypass)
  elif [[ $local_bypass == no ]]; then
    values+=(stream.bypass yes)
    if { ((depth)) || [[ -n ${MACHINE[assumed_suricata]-} ]]; } && ! is_taken suricata.bypass; then
      values+=(stream.reassembly.depth 0)
      state_cost 'Suricata 7 would also bypass cleartext flows at stream.reassembly.depth, so this fix makes the depth unlimited. Long cleartext flows then cost more CPU time.'
    fi
  fi
  want_quic_rule
  want yaml "$1" "${values[@]}"
}

# Wants the rule's file, and adds the key that names it to `values`.
want_quic_rule() {
  local seen_at=${SURICATA[config_file]-/etc/suricata/suricata.yaml} kept_at
  kept_at=${SURICATA[edit_in]-$seen_at}
  if [[ -n ${CONFIG[$QUIC_KEY]-} ]]; then
    :
  elif [[ $seen_at == /* && $kept_at == /* && -z ${SURICATA[generator]-} ]]; then
    restore_text seen_at "$seen_at"
    restore_text kept_at "$kept_at"
    want owned-file "${kept_at%/*}/$QUIC_FILE" content "$QUIC_RULE"$'\n'
    values+=("$QUIC_KEY" "${seen_at%/*}/$QUIC_FILE")
  else
    advise "To bypass QUIC, add this rule to your own rule file: $QUIC_RULE"
  fi
}
