import advice/bypass

recommend 'Bypass long flows after the reassembly depth (stream.bypass)' advised per-suricata on-request from-yaml
read_from="stream.bypass, stream.reassembly.depth and tls.encryption-handling in suricata --dump-config, and Suricata's flow_bypassed counters"
expected='if you want bypass: stream.bypass is on, stream.reassembly.depth is not 0, and any TLS bypass works'

# The stock file's depth, and SEPTun's.
USUAL_DEPTH=1mb

judge() {
  [[ -n ${MACHINE[assumed_suricata]-} ]] || need_keys || return
  weigh_bypass
  if ((${#bypassed[@]})); then
    judge_bypassing "${bypassed[@]}"
  elif [[ $tls_bypass == yes ]]; then
    unmet "'encryption-handling: bypass' stops TLS inspection, but Suricata 7 bypasses no flow unless stream.bypass is also on"
  elif [[ $local_bypass == yes ]]; then
    unmet 'stream.bypass is on, but bypass starts at stream.reassembly.depth, which is unlimited'
  elif has_inline_capture; then
    not_applicable 'Suricata runs inline, where drop rules could not block a bypassed flow'
  else
    declined 'no flow is bypassed, not even a long or encrypted flow'
  fi
}

# A bypass that was begun is completed. It is widened to long flows only for one who names it.
fix() {
  local values=() shown
  weigh_bypass
  ((${#bypassed[@]} == 0)) || [[ -n ${OPTION[planning]-} ]] || return 0
  [[ $local_bypass == yes ]] || values+=(stream.bypass yes)
  if ((depth == 0)) && { [[ $tls_bypass == no ]] || is_taken "$id"; }; then
    values+=(stream.reassembly.depth "$USUAL_DEPTH")
    parse_size depth "$USUAL_DEPTH"
  fi
  [[ $tls_bypass == yes || $local_bypass == yes ]] || values+=("$TLS_KEY" bypass)
  ((${#values[@]})) || return 0
  show_bytes shown "$depth"
  ((depth == 0)) ||
    state_cost "Rules will see only the first $shown of a TCP flow, so an attack later in the flow is missed. To bypass only encrypted flows, use suricata.encrypted-bypass."
  [[ $local_bypass == yes ]] || keys_act_alone ||
    state_cost 'On Suricata 7, stream.bypass also bypasses each SSH flow after its key exchange, at any depth.'
  want yaml "$subject" "${values[@]}"
}
