import advice/nic
recommend 'Send both directions of a TAP to the same workers' required per-capture by-hand
needs=(CAPTURE.ports)
read_from="tcp.syn and tcp.synack of each interface's workers, and the RSS settings of each bond member"
expected='both directions of a link on one capture interface or bond, with the same hash'

# Scans and dead hosts leave SYNs unanswered on a whole feed, but not nine in ten.
ONE_WAY_FACTOR=10

# handshakes CAPTURE: sets `syn` and `synack` to what its workers saw in the window.
handshakes() {
  local instance captures
  fact instance CAPTURE "$1" suricata && fact captures SURICATA "$instance" captures || return
  if [[ $captures != "$1" ]]; then
    fact syn CAPTURE "$1" share_syn && fact synack CAPTURE "$1" share_synack
    return
  fi
  fact syn COUNTER "$instance" tcp.syn || syn=0
  fact synack COUNTER "$instance" tcp.synack || synack=0
}

# Sets `direction` to SYNs or SYN-ACKs where a capture sees little else, and otherwise to both.
find_direction() {
  local syn synack
  direction=
  handshakes "$1" && ((syn + synack >= FEWEST_EVENTS)) || return 1
  direction=both
  ((syn < synack * ONE_WAY_FACTOR)) || direction=SYNs
  ((synack < syn * ONE_WAY_FACTOR)) || direction=SYN-ACKs
}

# With cluster_qm or cluster_cpu, the members pick the worker, each by its own hash.
judge_members() {
  local port hash first=
  ! card_picks_worker || for port in ${CAPTURE[ports]}; do
    use PORT "$port"
    need PORT.rss || return
    hash="${PORT[rss_function]-} ${PORT[rss_transform]-none} ${PORT[rss_key]:+${PORT[rss_key]:0:119}} ${PORT[rss_layout]-}"
    hash+=" ${PORT[fields_tcp4]-} ${PORT[fields_udp4]-} ${PORT[fields_tcp6]-} ${PORT[fields_udp6]-}"
    [[ $hash == "${first:=$hash}" ]] && continue
    unmet "the bond's members differ in RSS key, table or hash fields, so a flow that arrives on two members reaches different workers"
    return
  done
  met "the bond's members send a flow to the same worker"
}

judge_other_captures() {
  local other direction own interface
  if ! find_direction "$subject"; then
    unseen "too few TCP handshakes were counted for this interface (enable Suricata's unix socket, and check again while the sensor receives traffic)"
    return
  fi
  own=$direction
  for other in "$@"; do
    find_direction "$other" || continue
    [[ $own != both && $direction != @(both|"$own") ]] || continue
    fact interface CAPTURE "$other" interface
    unmet "this interface receives $own and $interface receives $direction, so the two directions of a flow reach different workers"
    return
  done
  met 'the TCP handshakes are not split between this interface and another capture interface'
}

judge() {
  local name interface others=()
  for name in ${NAMES[CAPTURE]}; do
    fact interface CAPTURE "$name" interface
    [[ $interface == "${CAPTURE[interface]}" ]] || others+=("$name")
  done
  if [[ ${CAPTURE[inline]} == yes ]]; then
    not_applicable 'an inline pair normally receives one direction on each interface'
  elif [[ ${CAPTURE[ports]} == *' '* ]]; then
    judge_members
  elif ((${#others[@]})); then
    judge_other_captures "${others[@]}"
  elif [[ -z ${CAPTURE[ports]} ]]; then
    unseen "no member interface was found for ${CAPTURE[interface]}"
  else
    not_applicable 'there is only one capture interface'
  fi
}

fix() {
  if reads_own_queue; then
    advise 'Merge the two directions in the TAP or in a packet broker.'
  elif [[ ${CAPTURE[ports]} == *' '* ]]; then
    advise "In suricata.yaml, set 'cluster-type: cluster_flow' in the af-packet entry of ${CAPTURE[interface]}, and restart Suricata. Or give ${CAPTURE[ports]// / and } the same RSS key, queue count and hash fields."
  else
    advise "Merge the two directions in the TAP or in a packet broker. Or put both interfaces in one bond of mode balance-rr. Then, in suricata.yaml, replace their af-packet entries with one entry for the bond, with 'cluster-type: cluster_flow', and restart Suricata."
  fi
}
