import advice/bypass advice/nic core/xdp

recommend 'Make XDP bypass work where it is configured' advised per-capture on-request method=af-packet
read_from="ip link show SUBJECT, af-packet's entry for SUBJECT, and suricatasc -c ebpf-bypassed-stat"
expected="Suricata's own filter attached, room in its tables, and bypassed flows that stay out of the ring"

# A table this full has little left for a busier hour (judged).
FULL_TABLE_PERCENT=90
NO_ROOM_PERCENT=1

judge() {
  local other_filter
  [[ -n ${MACHINE[assumed_suricata]-} ]] || { need_keys && need SURICATA.build; } || return
  weigh_bypass
  if [[ -n ${CAPTURE[xdp_file]-} ]]; then
    judge_filter
  elif [[ ${PORT[xdp_bypass]-} == yes ]]; then
    unmet "a filter that an earlier Suricata left is still attached, and drops the flows that were bypassed then"
    advise_detaching
  elif entry_value other_filter ebpf-filter-file; then
    not_applicable 'it uses an eBPF socket filter, not XDP'
  elif [[ ${CAPTURE[bypass]-} == yes ]]; then
    unmet "'bypass: yes' does nothing without an xdp-filter-file"
    advise "In af-packet's entry for $subject, remove bypass, or name the xdp_filter.bpf of your Suricata in xdp-filter-file."
  elif is_inline; then
    not_applicable 'XDP bypass is not configured'
  else
    offer_xdp
  fi
}

advise_detaching() { advise "Detach it with 'ip link set dev ${CAPTURE[interface]} ${PORT[xdp_attached]-xdp} off'${1-}."; }

offer_xdp() {
  local native mode=soft obstacle='' remedy cost
  find_hindrance
  [[ -n $obstacle || ${PORT[xdp]-} != yes ]] ||
    obstacle="Suricata's filter would replace the port's XDP program" remedy='Move that program to another port first.'
  if [[ -n $obstacle ]]; then
    if is_taken "$id" && [[ -n ${OPTION[planning]-} ]] || has "$id" "${OPTION['trade-offs']-}"; then
      unmet "XDP bypass cannot be set up: $obstacle"
      advise "$remedy"
    else
      not_applicable "XDP bypass is not configured, and $obstacle"
    fi
    return
  fi
  declined 'XDP bypass is not configured, so bypassed flows still cross the ring'
  caused_by suricata.bypass
  fact native DRIVER "${PORT[driver]-}" xdp && [[ $native == yes ]] && ! is_too_large_for_driver && mode=driver
  cost="No other program on ${CAPTURE[interface]}, such as tcpdump, sees the packets of a bypassed flow."
  [[ $mode == soft ]] || cost+=' Each start and stop of Suricata can reset the port.'
  [[ -n ${CAPTURE[packaged_filter]-} ]] || cost+=" Make sure that $PACKAGED_FILTER exists; libbpf 1 refuses that of Suricata 7.0.10."
  state_cost "$cost"
  keep_vlan_tags
  want xdp-program "${CAPTURE[interface]}" attached yes
  want af-packet "$subject" xdp-filter-file "$PACKAGED_FILTER" xdp-mode "$mode" bypass yes
  ((${#bypassed[@]})) || is_taken suricata.bypass || is_taken suricata.encrypted-bypass || want_encrypted_bypass "${CAPTURE[suricata]}"
}

# Sets `obstacle` to what keeps this Suricata from loading a filter, and `remedy`.
find_hindrance() {
  local packaged=${CAPTURE[packaged_filter]-}
  [[ ${CAPTURE[xdp_file]-$PACKAGED_FILTER} == "$PACKAGED_FILTER" ]] || packaged=''
  if ! has xdp "${SURICATA[build]-xdp}"; then
    obstacle='this Suricata is built without XDP'
    remedy='Install a Suricata that was configured with --enable-ebpf --enable-ebpf-build.'
  elif has bpf "${CAPTURE[ebpf_lacks]-}"; then
    obstacle='Suricata lacks CAP_BPF, which it gives up with run-as or --user before it loads a filter'
    remedy='Run Suricata as root, or do without XDP bypass: flows are then bypassed by the workers.'
  elif has sys_resource "${CAPTURE[ebpf_lacks]-}" && [[ ${SURICATA[limit_locked]-unlimited} != unlimited ]]; then
    obstacle='Suricata may not raise its limit on locked memory, which it does before it loads a filter'
    remedy="Set LimitMEMLOCK=infinity in its unit, or '--ulimit memlock=-1' for its container."
  elif [[ $packaged == no ]]; then
    obstacle="there is no $PACKAGED_FILTER"
    remedy="Build xdp_filter.bpf from the source of your Suricata, and name it in xdp-filter-file."
  elif [[ $packaged == outdated ]]; then
    obstacle="its package's filter defines its tables in a form that libbpf 1 refuses"
    remedy='Upgrade to Suricata 8, whose filter loads, or do without XDP bypass: flows are then bypassed by the workers.'
  fi
}

# The filter looks a flow up by the tag in its frames, so it finds none whose tag the card has stripped.
keep_vlan_tags() {
  ! offload_is_on rxvlan && [[ ${PORT[assumed]-} != yes ]] || has rxvlan "${PORT[offloads_fixed]-}" ||
    want offload "${CAPTURE[interface]}" rxvlan off
}

# Drivers refuse a driver-mode program once a frame needs more than one buffer.
is_too_large_for_driver() {
  local most
  fact most DRIVER "${PORT[driver]-}" xdp_mtu_most && ((${PORT[mtu]-0} > most))
}

judge_filter() {
  local redirect
  if ! has xdp "${SURICATA[build]}" || { need PORT.xdp && [[ ${PORT[xdp]} == no ]]; }; then
    explain_missing_filter
  elif [[ -n ${PORT[xdp]-} ]] && is_suricatas_program; then
    met "Suricata's filter is attached in ${CAPTURE[xdp_mode]-soft} mode"
    if [[ ${CAPTURE[bypass]-} == yes ]]; then judge_tables; else met 'it has bypass: no'; fi
  fi
  if entry_value redirect xdp-cpu-redirect && [[ ${CAPTURE[cluster_type]-} == cluster_qm ]]; then
    unmet 'xdp-cpu-redirect spreads packets over CPUs, but cluster_qm chooses the worker by queue'
    advise "In af-packet's entry for $subject, remove xdp-cpu-redirect, or set 'cluster-type: cluster_cpu'."
  fi
  if [[ ${CAPTURE[bypass]-} == yes && ${PORT[xdp]-} != no ]] && ((${#bypassed[@]} + ${CAPTURE[bypass_handed]-0} == 0)); then
    unmet 'stream.bypass is off, so only rules with the bypass keyword hand flows to the filter'
    is_taken suricata.bypass || want_encrypted_bypass "${CAPTURE[suricata]}"
  fi
}

explain_missing_filter() {
  local obstacle='' remedy
  find_hindrance
  unmet "the XDP filter is not attached, and Suricata captures without it${obstacle:+: $obstacle}"
  if [[ -n $obstacle ]]; then
    advise "$remedy"
  elif [[ ${CAPTURE[xdp_mode]-} == driver ]] && is_too_large_for_driver; then
    unmet "${PORT[driver]} takes none in driver mode at MTU ${PORT[mtu]}"
    want af-packet "$subject" xdp-mode soft
  else
    advise "suricata.log says why ${CAPTURE[xdp_file]} did not load. If the driver refused it, set 'xdp-mode: soft'."
  fi
}

# A Suricata holds the program that it loaded. With pinned maps, it takes over the one that is there.
is_suricatas_program() {
  local pinned
  if entry_value pinned pinned-maps && is_true "$pinned" && [[ ${PORT[xdp_bypass]-} == yes ]]; then return; fi
  if [[ -z ${PORT[xdp_id]-} || -z ${CAPTURE[xdp_programs]-} ]]; then
    unread "an XDP program is attached, but the snapshot does not show whose; audit the sensor itself, as root"
    return 1
  fi
  has "${PORT[xdp_id]}" "${CAPTURE[xdp_programs]}" && return
  unmet "the attached XDP program, number ${PORT[xdp_id]}, is not the one that this Suricata loaded"
  advise_detaching ', unless another program needs it. Then restart Suricata'
  return 1
}

judge_tables() {
  local held=${CAPTURE[bypass_held]-} room=${CAPTURE[bypass_room]-} handed=${CAPTURE[bypass_handed]-} refused=${CAPTURE[bypass_refused]-}
  if [[ -z $held || -z $room ]]; then
    unread "its tables of flows were not seen; audit the sensor itself as root, with Suricata's unix socket on"
  elif ((held * 100 >= room * FULL_TABLE_PERCENT || refused && refused * 100 >= (handed + refused) * NO_ROOM_PERCENT)); then
    unmet "a table of the filter holds $held flows of at most $room, and $refused of $((handed + refused)) bypassed flows found no room"
    advise 'The workers bypass the flows that do not fit. Shorten flow-timeouts.tcp.bypassed, or build xdp_filter.c with a larger max_entries.'
  elif ((handed == 0)); then
    met 'no flow has been handed to it yet'
  else
    met "$handed flows were handed to it, and its fuller table holds $held of at most $room"
  fi
  ((${handed:-0} == 0)) || judge_matching
}

# Suricata learns what the filter dropped only as flows time out, so the two counts compare once most have ended.
judge_matching() {
  local handed missed=${COUNTER['now/flow_bypassed.local_capture_pkts']-0} dropped=${COUNTER['now/flow_bypassed.pkts']-0}
  local ended=$((${COUNTER['now/flow.end.state.capture_bypassed']-0} + ${COUNTER['now/flow.end.state.local_bypassed']-0}))
  count_handed_over handed
  need COUNTER.seen || return
  if ((missed < FEWEST_EVENTS || dropped >= missed || 2 * ended < ${handed:-${CAPTURE[bypass_handed]}})); then
    ((dropped == 0)) || met "$dropped packets of this Suricata's bypassed flows stayed out of its rings"
    return
  fi
  unmet "$missed packets of bypassed flows still reached the workers, and the filter dropped only $dropped"
  if offload_is_on rxvlan; then
    advise 'The card strips VLAN tags, so the filter finds no tagged flow. Restart Suricata afterwards, to empty the tables.'
    keep_vlan_tags
  else
    advise 'Flows that end while their packets wait in the ring gain nothing from XDP. Otherwise see that the filter was built for this Suricata.'
  fi
}
