# Kernel defrag on the capture in use: whether it is on, and what a ring needs to hold the joined datagrams.
import advice/resize

# The longest IPv4 datagram, with its Ethernet header.
LONGEST_JOINED_FRAME=65549
# A feed with this share of UDP tunnels needs the ports in its hash, or one worker gets each whole tunnel (judged).
TUNNELLED_PERCENT=10

# A lone worker joins no fanout group, and so gets no defrag.
fans_out_by_flow() { [[ ${CAPTURE[cluster_type]-} == cluster_flow ]] && ((${CAPTURE[threads]-0} > 1)); }

will_fan_out_by_flow() { [[ ${LAYOUT_CAPTURE[cluster_type]-} == cluster_flow ]] && ((${LAYOUT_CAPTURE[threads]-0} > 1)); }

gives_up_kernel_defrag() {
  local tunnelled=$((${COUNTER['decoder.vxlan']-0} + ${COUNTER['decoder.geneve']-0}))
  [[ -n ${LAYOUT[replaced]-} && ${CAPTURE[cluster_type]-} != cluster_@(qm|cpu) ]] && ! is_inline &&
    [[ ${LAYOUT_CAPTURE[cluster_type]-} == cluster_@(qm|cpu) ]] &&
    ((tunnelled * 100 <= ${COUNTER['decoder.pkts']-0} * TUNNELLED_PERCENT))
}

# joined_limit VARIABLE: the bytes at which the ring cuts a joined datagram. Fails where it cuts none.
joined_limit() {
  read_memory_settings
  capture_ring
  if ((RING[tpacket] == 3)); then
    printf -v "$1" %s "${RING[block]}"
    ((RING[block] < LARGEST_PACKET))
  else
    snap_length "$1" 2 "${VALUE['default-packet-size']}" "${RING[threads]}"
    ((${!1} < LONGEST_JOINED_FRAME))
  fi
}

# Kernel defrag and a ring that holds what it joins. They are one step, as the first alone loses alerts.
# TPACKET v3 needs the workers run mode, so in any other the key `defrag` stays as it is.
want_whole_datagrams() {
  local values=() block=${CAPTURE[block_size]-0}
  [[ ${CAPTURE[defrag]-} == yes || ${SURICATA[runmode]-workers} != workers ]] || values+=(defrag yes)
  if [[ ${CAPTURE[tpacket]-} != 3 ]]; then
    values+=(tpacket-v3 yes)
    entry_value block block-size || has_early_rings || block=$USUAL_BLOCK
  fi
  [[ $block == +([0-9]) ]] && ((10#$block >= LARGEST_PACKET)) || values+=(block-size "$USUAL_BLOCK")
  [[ ${CAPTURE[tpacket]-} == 3 ]] || add_v3_ring_size
  want af-packet "$subject" "${values[@]}"
}

# Version 3 gives up a block at each timeout, so the few frames that served v2 would last only a few of them.
add_v3_ring_size() {
  local snap least
  size_sensor
  use_capture "$subject"
  snap_length snap 3 "${CHOSEN["${CAPTURE[suricata]}/default-packet-size"]-0}" 1
  ring_geometry 3 0 "$USUAL_BLOCK" "$snap"
  frames_needed least 3 0 1
  ((${CHOSEN["$subject/ring-size"]-0} >= least)) || power_of_two "CHOSEN[$subject/ring-size]" "$least"
  ((${NOW["$subject/ring-size"]-0} >= least)) || values+=(ring-size "${CHOSEN["$subject/ring-size"]}")
}

# want_forwarding CAPTURE ips|tap PEER
want_forwarding() { want af-packet "$1" copy-mode "$2" copy-iface "$3" tpacket-v3 no defrag no; }
