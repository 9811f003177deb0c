# Add up Suricata's memory: rings, pools, preallocation and memcaps, against RAM.
#
# Examples:
#   sudo suritune memory                              the running Suricata, without waiting for traffic
#   suritune memory --from sensor.tar.gz
#   suritune memory --config new.yaml --mtu 9000      what a configuration will take, before it runs
#   sudo suritune memory --format json
#
# Options:
#   --from SNAPSHOT     a folder or archive from 'suritune snapshot'
#   --config FILE       a suricata.yaml, as this machine's Suricata reads it with --af-packet
#   --mtu N             with --config, the MTU of the capture ports; 1500 by default
#   --format F          text (the default) or json
#
# It changes nothing. Rules come on top of its sums, and twice over during a reload.
# Exit status: 0, whether or not the memory fits; 2 for bad usage or unreadable input.
import snapshot memory records

main() {
  parse_options 'from= config= mtu= format=' 0 "$@"
  option_choice format text json
  option_number mtu 68 65535
  [[ -z ${OPTION[from]-} || -z ${OPTION[config]-} ]] || usage_error '--from and --config exclude each other'
  [[ -z ${OPTION[mtu]-} || -n ${OPTION[config]-} ]] || usage_error '--mtu goes with --config'
  require awk jq
  if [[ -n ${OPTION[config]-} ]]; then
    import lib/memory/unstarted
    read_unstarted "${OPTION[config]}" "${OPTION[mtu]-}"
  else
    # None of these is read twice, so no window is waited out.
    obtain_snapshot machine suricata ports
    read_facts machine topology suricata ports
  fi
  vet_instances
  print_memory >"$WORK/records"
  render memory --raw-input --slurp --arg format "${OPTION[format]-text}" <"$WORK/records" || answer_lost
}

# A sum with a part missing would look like a sum that fits.
vet_instances() {
  local instance captures capture
  [[ -n ${MACHINE[suricatas]-} ]] ||
    die "${OPTION[from]:+${OPTION[from]}: }no running Suricata was seen" \
      "'suritune memory --config FILE' adds up a configuration that is not running"
  for instance in ${MACHINE[suricatas]}; do
    use_suricata "$instance"
    [[ ${SURICATA[config]-} == yes ]] || die "cannot read the configuration of $instance: ${SURICATA[gap_config]-}"
    [[ ${SURICATA[method]-AF_PACKET} == AF_PACKET ]] ||
      add_note "$instance captures with ${SURICATA[method]}, whose own buffers are not counted."
    captures_of captures "$instance"
    for capture in "${captures[@]}"; do
      use_capture "$capture"
      [[ -n ${PORT[mtu]-}${CAPTURE[live_mapped]-}${CAPTURE[live_blocks]-} ]] ||
        add_note "The MTU of ${CAPTURE[interface]} was not seen, and is taken to be 1500."
    done
    [[ ${SURICATA[started]-} != no ]] || die "$instance has not started its workers yet; try again once it has"
  done
}

print_memory() {
  local instance node ram total
  machine_memory ram || ram=''
  print_record machine "${MACHINE[host]-}" "$ram" "$FIT_PERCENT"
  for instance in ${MACHINE[suricatas]}; do print_instance "$instance"; done
  count_all_memory total
  for node in ${MACHINE[topology_nodes]-}; do
    print_record node "$node" "${NODE_MEMORY[$node]-}" "${NODE_BYTES[$node]-0}"
  done
  print_machine
}

print_instance() {
  local key captures capture limit
  count_memory "$1"
  limit=${SURICATA[limit_memory]-}
  print_record instance "$1" "${SURICATA[version]-}" "${MEMORY[workers]}" "${SURICATA[resident]-}" \
    "${limit#unlimited}" "${MEMORY[rings]}" "${MEMORY[rings_allocated]}" "${MEMORY[pools]}" \
    "${MEMORY[preallocated]}" "${MEMORY[program]}" "${MEMORY[fixed]}" "${MEMORY[ceiling]}"
  for key in "${MEMCAPS[@]}"; do print_record memcap "$1" "$key" "${VALUE[$key]}" "${PREALLOCATED[$key]}"; done
  captures_of captures "$1"
  for capture in "${captures[@]}"; do
    use_capture "$capture"
    capture_ring
    print_record ring "$1" "${CAPTURE[interface]}" "${RING[count]}" "${RING[tpacket]}" "${RING[frame]}" \
      "${RING[frames]}" "${RING[block]}" "${RING[blocks]}" "${RING[mapped]}" "${RING[allocated]}"
    ((RING[mapped] <= RING_MOST_BYTES)) ||
      add_note "A ring of ${CAPTURE[interface]} is past the kernel's limit of 4 GiB, so Suricata cannot map it."
    ((RING[frame] <= RING[block])) ||
      add_note "A frame of ${CAPTURE[interface]} is larger than its block, so Suricata will refuse to capture there."
  done
}
