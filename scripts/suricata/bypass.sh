import advice/config

recommend 'Bypass what is no longer inspected' advised per-suricata on-request from-yaml
read_from='stream.bypass, stream.reassembly.depth and tls.encryption-handling in suricata --dump-config'
expected='where bypass is wanted, stream.bypass with a finite depth, and TLS bypass that can take effect'

TLS_KEY=app-layer.protocols.tls.encryption-handling
SSH_KEY=app-layer.protocols.ssh.encryption-handling
# The stock file's depth, and SEPTun's.
USUAL_DEPTH=1mb

judge() {
  local shown bypassed=()
  need_keys || return
  local_bypass=no tls_bypass=no
  is_true "${CONFIG['stream.bypass']-}" && local_bypass=yes
  [[ ${CONFIG[$TLS_KEY]-} != bypass ]] || tls_bypass=yes
  parse_size depth "${CONFIG['stream.reassembly.depth']-0}" || depth=0
  list_bypassed
  if ((${#bypassed[@]})); then
    listed shown "${bypassed[@]}"
    met "it bypasses $shown"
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

# On Suricata 7, stream.bypass governs all three, and SSH has no key. On 8, each acts alone.
list_bypassed() {
  local shown ssh=${CONFIG[$SSH_KEY]-}
  if ((SURICATA[major] < 8)); then
    [[ $local_bypass == yes ]] || return 0
    ssh=bypass
  fi
  show_bytes shown "$depth"
  [[ $local_bypass == no ]] || ((depth == 0)) || bypassed+=("flows after $shown")
  [[ $tls_bypass == no ]] || bypassed+=('TLS after its handshake')
  [[ $ssh != bypass ]] || ! is_true "${CONFIG['app-layer.protocols.ssh.enabled']-yes}" || bypassed+=('SSH after its key exchange')
}

# A bypass that was begun is completed, not widened.
fix() {
  local values=()
  [[ $local_bypass == yes ]] || values+=(stream.bypass yes)
  [[ $tls_bypass == yes ]] || ((depth)) || values+=(stream.reassembly.depth "$USUAL_DEPTH")
  [[ $tls_bypass == yes || $local_bypass == yes ]] || values+=("$TLS_KEY" bypass)
  advise 'Decide first whether you can do without the rest of such flows: no rule sees a bypassed packet.'
  [[ $local_bypass == yes ]] || ((${SURICATA[major]-8} >= 8)) ||
    advise 'On Suricata 7, stream.bypass also bypasses each SSH flow after its key exchange, whatever the depth.'
  want yaml "$subject" "${values[@]}"
}
