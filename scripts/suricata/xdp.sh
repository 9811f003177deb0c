import advice/bypass advice/nic core/xdp

recommend 'Make XDP bypass work (xdp-filter-file)' advised per-capture on-request method=af-packet
read_from="ip link show SUBJECT, the af-packet entry for SUBJECT, and suricatasc -c ebpf-bypassed-stat"
expected="Suricata's XDP filter is attached, its flow tables have free space, and bypassed packets do not reach the AF_PACKET ring"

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
    unmet "the XDP filter of an earlier Suricata process is still attached, and drops the flows which that process bypassed"
    advise_detaching
  elif entry_value other_filter ebpf-filter-file; then
    not_applicable 'the interface uses an eBPF socket filter, not XDP'
  elif [[ ${CAPTURE[bypass]-} == yes ]]; then
    unmet "'bypass: yes' does nothing without an xdp-filter-file"
    advise_entry "remove bypass, or set xdp-filter-file to the path of your Suricata's xdp_filter.bpf"
  elif is_inline; then
    not_applicable 'XDP bypass is not configured'
  else
    offer_xdp
  fi
}

advise_entry() { advise_edit "in the af-packet entry for ${CAPTURE[interface]}" "$1"; }

advise_detaching() { advise "Detach the XDP program with 'ip link set dev ${CAPTURE[interface]} ${PORT[xdp_attached]-xdp} off'${1-}."; }

offer_xdp() {
  local native mode=soft obstacle='' remedy cost
  find_hindrance
  [[ -n $obstacle || ${PORT[xdp]-} != yes ]] ||
    obstacle="Suricata's filter would replace the interface's XDP program" remedy='Move that program to another interface first.'
  if [[ -n $obstacle ]]; then
    if is_taken "$id" && [[ -n ${OPTION[planning]-} ]] || has "$id" "${OPTION['trade-offs']-}"; then
      unmet "XDP bypass cannot be set up: $obstacle"
      advise "$remedy"
    else
      not_applicable "XDP bypass is not configured, and $obstacle"
    fi
    return
  fi
  declined 'XDP bypass is not configured, so bypassed packets still pass through the AF_PACKET ring'
  caused_by suricata.bypass
  fact native DRIVER "${PORT[driver]-}" xdp && [[ $native == yes ]] && ! is_too_large_for_driver && mode=driver
  cost="Other programs on ${CAPTURE[interface]}, such as tcpdump, will not see the packets of a bypassed flow."
  [[ $mode == soft ]] || cost+=' Each start and stop of Suricata can reset the link.'
  [[ -n ${CAPTURE[packaged_filter]-} ]] || cost+=" Make sure that $PACKAGED_FILTER exists. libbpf 1 cannot load the filter of Suricata 7.0.10."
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
    obstacle='Suricata lacks CAP_BPF, because run-as or --user drops that capability before the filter is loaded'
    remedy='Run Suricata as root, or do not use XDP bypass. Without XDP, the workers bypass the flows.'
  elif has sys_resource "${CAPTURE[ebpf_lacks]-}" && [[ ${SURICATA[limit_locked]-unlimited} != unlimited ]]; then
    obstacle='Suricata may not raise its limit on locked memory, which it must do to load a filter'
    remedy="Set LimitMEMLOCK=infinity in Suricata's systemd unit, or '--ulimit memlock=-1' for its container. Then restart Suricata."
  elif [[ $packaged == no ]]; then
    obstacle="there is no $PACKAGED_FILTER"
    remedy="Build xdp_filter.bpf from the source of your Suricata version, and install it as $PACKAGED_FILTER. Then restart Suricata."
  elif [[ $packaged == outdated ]]; then
    obstacle="the filter in Suricata's package defines its tables in an old format that libbpf 1 cannot load"
    remedy='Upgrade to Suricata 8, whose filter loads, or do not use XDP bypass. Without XDP, the workers bypass the flows.'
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
    if [[ ${CAPTURE[bypass]-} == yes ]]; then judge_tables; else met "the af-packet entry has 'bypass: no'"; fi
  fi
  if entry_value redirect xdp-cpu-redirect && [[ ${CAPTURE[cluster_type]-} == cluster_qm ]]; then
    unmet 'xdp-cpu-redirect distributes packets to CPUs, but cluster_qm chooses the worker by queue'
    advise_entry 'remove xdp-cpu-redirect, or change cluster-type to cluster_cpu'
  fi
  if [[ ${CAPTURE[bypass]-} == yes && ${PORT[xdp]-} != no ]] && ((${#bypassed[@]} + ${CAPTURE[bypass_handed]-0} == 0)); then
    unmet 'stream.bypass is off, so only rules with the bypass keyword add flows to the filter'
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
    unmet "${PORT[driver]} accepts no XDP program in driver mode at MTU ${PORT[mtu]}"
    want af-packet "$subject" xdp-mode soft
  else
    advise "Read suricata.log to see why ${CAPTURE[xdp_file]} did not load. If the driver rejected the filter, make this change:"
    advise_entry "set 'xdp-mode: soft'"
  fi
}

# A Suricata holds the program that it loaded. With pinned maps, it takes over the one that is there.
is_suricatas_program() {
  local pinned
  if entry_value pinned pinned-maps && is_true "$pinned" && [[ ${PORT[xdp_bypass]-} == yes ]]; then return; fi
  if [[ -z ${PORT[xdp_id]-} || -z ${CAPTURE[xdp_programs]-} ]]; then
    unread "an XDP program is attached, but the snapshot does not show which process loaded it; run the audit on the sensor as root"
    return 1
  fi
  has "${PORT[xdp_id]}" "${CAPTURE[xdp_programs]}" && return
  unmet "the attached XDP program, number ${PORT[xdp_id]}, was not loaded by this Suricata"
  advise_detaching ', unless another program needs it. Then restart Suricata'
  return 1
}

judge_tables() {
  local held=${CAPTURE[bypass_held]-} room=${CAPTURE[bypass_room]-} handed=${CAPTURE[bypass_handed]-} refused=${CAPTURE[bypass_refused]-}
  if [[ -z $held || -z $room ]]; then
    unread "the filter's flow tables could not be read; enable Suricata's unix socket, and run the audit on the sensor as root"
  elif ((held * 100 >= room * FULL_TABLE_PERCENT || refused && refused * 100 >= (handed + refused) * NO_ROOM_PERCENT)); then
    unmet "a flow table of the filter contains $held flows of at most $room, and $refused of $((handed + refused)) bypassed flows did not fit"
    advise 'The workers bypass the flows that do not fit. Build xdp_filter.c with a larger max_entries, or make this change:'
    advise_edit 'under flow-timeouts.tcp' 'lower the bypassed timeout'
  elif ((handed == 0)); then
    met 'no flow has been added to the filter yet'
  else
    met "$handed flows were added to the filter, and its fullest table contains $held of at most $room"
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
    ((dropped == 0)) || met "$dropped packets of bypassed flows were dropped before the AF_PACKET rings"
    return
  fi
  unmet "$missed packets of bypassed flows still reached the workers, and the filter dropped only $dropped"
  if offload_is_on rxvlan; then
    advise 'The NIC strips VLAN tags, so the filter cannot match tagged flows. After the change, restart Suricata to empty the flow tables.'
    keep_vlan_tags
  else
    advise 'XDP does not help short flows, whose packets are already in the ring. If your flows are long, check that the filter was built for this Suricata version.'
  fi
}
