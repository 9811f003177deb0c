import advice/bypass

recommend 'Bypass encrypted TLS, SSH and QUIC flows (encryption-handling)' advised per-suricata on-request from-yaml
read_from="encryption-handling, stream.bypass and rule-files in suricata --dump-config, and Suricata's flow_bypassed counters"
expected='if you want bypass: TLS, SSH and QUIC flows are bypassed after their handshake'

judge() {
  [[ -n ${MACHINE[assumed_suricata]-} ]] || need_keys || return
  weigh_bypass
  if ((${#encrypted[@]})); then
    judge_bypassing "${encrypted[@]}"
    [[ ${encrypted[*]} == TLS*QUIC* ]] || ! has "$id" "${OPTION['trade-offs']-}" || declined 'Suricata still inspects other encrypted flows'
  elif has_inline_capture; then
    not_applicable 'Suricata runs inline, where drop rules could not block a bypassed flow'
  else
    declined 'encrypted flows are inspected to their end'
  fi
  caused_by suricata.bypass
}

fix() {
  weigh_bypass
  has_inline_capture || want_encrypted_bypass "$subject"
}
