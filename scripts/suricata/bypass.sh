import advice/bypass

recommend 'Bypass what is no longer inspected' advised per-suricata on-request from-yaml
read_from="stream.bypass, stream.reassembly.depth and tls.encryption-handling in suricata --dump-config, and Suricata's flow_bypassed counters"
expected='where bypass is wanted, stream.bypass with a finite depth, and TLS bypass that can take effect'

# The stock file's depth, and SEPTun's.
USUAL_DEPTH=1mb

judge() {
  [[ -n ${MACHINE[assumed_suricata]-} ]] || need_keys || return
  weigh_bypass
  if ((${#bypassed[@]})); then
    judge_bypassing "${bypassed[@]}"
  elif [[ $tls_bypass == yes ]]; then
    unmet "'encryption-handling: bypass' ends inspection of TLS, but on Suricata 7 bypasses no flow without stream.bypass"
  elif [[ $local_bypass == yes ]]; then
    unmet 'stream.bypass is on, but the depth at which it would start is unlimited'
  elif has_inline_capture; then
    not_applicable 'inline, a bypassed flow would be forwarded beyond the reach of drop rules'
  else
    declined 'no flow is bypassed, however long or encrypted'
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
    state_cost "No rule sees a TCP flow after $shown, so an attack late in a long cleartext flow is missed. suricata.encrypted-bypass spares those flows."
  [[ $local_bypass == yes ]] || keys_act_alone ||
    state_cost 'On Suricata 7, stream.bypass also bypasses each SSH flow after its key exchange, whatever the depth.'
  want yaml "$subject" "${values[@]}"
}
