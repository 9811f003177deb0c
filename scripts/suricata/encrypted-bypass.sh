import advice/bypass

recommend 'Bypass encrypted flows after their handshake' advised per-suricata on-request from-yaml
read_from="encryption-handling, stream.bypass and rule-files in suricata --dump-config, and Suricata's flow_bypassed counters"
expected='where it is wanted, TLS, SSH and QUIC flows that are bypassed once they are encrypted'

judge() {
  [[ -n ${MACHINE[assumed_suricata]-} ]] || need_keys || return
  weigh_bypass
  if ((${#encrypted[@]})); then
    judge_bypassing "${encrypted[@]}"
    [[ ${encrypted[*]} == TLS*QUIC* ]] || ! has "$id" "${OPTION['trade-offs']-}" || declined 'it still inspects other encrypted flows'
  elif has_inline_capture; then
    not_applicable 'inline, a bypassed flow would be forwarded beyond the reach of drop rules'
  else
    declined 'encrypted flows are followed to their end'
  fi
  caused_by suricata.bypass
}

fix() {
  weigh_bypass
  has_inline_capture || want_encrypted_bypass "$subject"
}
