import advice/config

recommend 'Make XDP bypass work where it is configured' advised per-capture on-request method=af-packet
read_from="ip link show SUBJECT, suricata --build-info, and af-packet's entry for SUBJECT"
expected='a build with XDP, a filter that is attached, and flows to bypass'

# Where Debian's package has the filter.
PACKAGED_FILTER=/usr/lib/suricata/ebpf/xdp_filter.bpf

judge() {
  local other_filter
  need_keys && need SURICATA.build || return
  if [[ -n ${CAPTURE[xdp_file]-} ]]; then
    judge_filter
  elif entry_value other_filter ebpf-filter-file; then
    not_applicable 'it uses an eBPF socket filter, not XDP'
  elif [[ ${CAPTURE[bypass]-} == yes ]]; then
    unmet "'bypass: yes' does nothing without an xdp-filter-file"
    advise "In af-packet's entry for $subject, remove bypass, or name the xdp_filter.bpf of your Suricata in xdp-filter-file."
  elif is_inline || ! has xdp "${SURICATA[build]}"; then
    not_applicable 'XDP bypass is not configured'
  else
    declined 'XDP bypass is not configured, so bypassed flows still cross the ring'
    caused_by suricata.bypass
    offer_xdp
  fi
}

offer_xdp() {
  local native mode=soft
  fact native DRIVER "${PORT[driver]-}" xdp && [[ $native == yes ]] && ! is_too_large_for_driver && mode=driver
  advise "Make sure that $PACKAGED_FILTER exists, or name your own build's. No rule sees a bypassed packet."
  want af-packet "$subject" xdp-filter-file "$PACKAGED_FILTER" xdp-mode "$mode" bypass yes
  asks_for_bypass || want yaml "${CAPTURE[suricata]}" stream.bypass yes
}

# Drivers refuse a driver-mode program once a frame needs more than one buffer.
is_too_large_for_driver() {
  local most
  fact most DRIVER "${PORT[driver]-}" xdp_mtu_most && ((${PORT[mtu]-0} > most))
}

judge_filter() {
  local redirect
  if ! has xdp "${SURICATA[build]}"; then
    unmet 'an XDP filter is named, but this Suricata is built without XDP'
    advise 'Install a Suricata that was configured with --enable-ebpf --enable-ebpf-build, or remove xdp-filter-file.'
    return
  fi
  if need PORT.xdp && [[ ${PORT[xdp]} == no ]]; then
    unmet "the XDP filter is not attached, and Suricata captures without it"
    if [[ ${CAPTURE[xdp_mode]-} == driver ]] && is_too_large_for_driver; then
      unmet "${PORT[driver]} takes none in driver mode at MTU ${PORT[mtu]}"
      want af-packet "$subject" xdp-mode soft
    else
      advise "suricata.log says why ${CAPTURE[xdp_file]} did not load. If the driver refused it, set 'xdp-mode: soft'."
    fi
  fi
  if entry_value redirect xdp-cpu-redirect && [[ ${CAPTURE[cluster_type]-} == cluster_qm ]]; then
    unmet 'xdp-cpu-redirect spreads packets over CPUs, but cluster_qm chooses the worker by queue'
    advise "In af-packet's entry for $subject, remove xdp-cpu-redirect, or set 'cluster-type: cluster_cpu'."
  fi
  if [[ ${CAPTURE[bypass]-} == yes ]] && ! asks_for_bypass; then
    unmet 'stream.bypass is off, so only rules with the bypass keyword hand flows to the filter'
    want yaml "${CAPTURE[suricata]}" stream.bypass yes
  fi
  met "the XDP filter is attached in ${CAPTURE[xdp_mode]-soft} mode, with bypass: ${CAPTURE[bypass]-no}"
}

asks_for_bypass() {
  local handling="${CONFIG['app-layer.protocols.tls.encryption-handling']-} ${CONFIG['app-layer.protocols.ssh.encryption-handling']-}"
  is_true "${CONFIG['stream.bypass']-}" || { ((SURICATA[major] >= 8)) && has bypass "$handling"; }
}
