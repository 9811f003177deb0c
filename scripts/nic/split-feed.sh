import advice/nic
recommend 'Bring both halves of a tap to the same workers' required per-capture by-hand
needs=(CAPTURE.ports)
read_from="the TCP handshakes that each capture's workers count, and each member's hash"
expected='both directions of a link in one capture, and hashed alike'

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
    unmet "its members differ in key, table or hash fields, so ${CAPTURE[cluster_type]} parts a flow that arrives on two"
    return
  done
  met 'its members feed the same workers'
}

judge_other_captures() {
  local other direction own interface
  if ! find_direction "$subject"; then
    unseen "too few TCP handshakes were counted for it alone; audit under traffic, with Suricata's unix socket on"
    return
  fi
  own=$direction
  for other in "$@"; do
    find_direction "$other" || continue
    [[ $own != both && $direction != @(both|"$own") ]] || continue
    fact interface CAPTURE "$other" interface
    unmet "it sees $own and $interface sees $direction, so each direction has other workers"
    return
  done
  met 'no other capture holds the other half of its handshakes'
}

judge() {
  local name interface others=()
  for name in ${NAMES[CAPTURE]}; do
    fact interface CAPTURE "$name" interface
    [[ $interface == "${CAPTURE[interface]}" ]] || others+=("$name")
  done
  if [[ ${CAPTURE[inline]} == yes ]]; then
    not_applicable 'an inline pair takes one direction on each port by design'
  elif [[ ${CAPTURE[ports]} == *' '* ]]; then
    judge_members
  elif ((${#others[@]})); then
    judge_other_captures "${others[@]}"
  elif [[ -z ${CAPTURE[ports]} ]]; then
    unseen "no port was seen behind ${CAPTURE[interface]}"
  else
    not_applicable 'there is one capture port'
  fi
}

fix() {
  if [[ ${CAPTURE[ports]} == *' '* ]]; then
    advise "Capture ${CAPTURE[interface]} with cluster_flow, or give ${CAPTURE[ports]// / and } the same key, queues and hash fields."
  else
    advise "Put both ports in one bond of mode balance-rr and capture that with cluster_flow, or merge the two directions in the tap or a packet broker."
  fi
}
