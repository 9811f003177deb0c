# Calculate Suricata's peak memory use, and compare it with the RAM.
#
# Examples:
#   sudo suritune memory                              the running Suricata; needs no traffic
#   suritune memory --from sensor.tar.gz
#   suritune memory --config new.yaml --mtu 9000      a configuration that is not running yet
#   sudo suritune memory --format json
#
# Options:
#   --from SNAPSHOT     read a directory or archive from 'suritune snapshot'
#   --config FILE       read a suricata.yaml, as the installed Suricata would with --af-packet
#   --mtu N             with --config, the MTU of the capture interfaces (default: 1500)
#   --format F          text (the default) or json
#
# The total covers AF_PACKET rings, packet pools, memcaps and rules. The report also tells you if Suricata
# would not start, or if a part of the total is unknown. This command changes nothing.
# Exit status: 0, whether or not the memory fits; 2 for bad usage or unreadable input.
import collect/snapshot core/records model/memory/gaps model/memory/startup facts/machine

main() {
  parse_options 'from= config= mtu= format=' 0 "$@"
  option_choice format text json
  option_number mtu 68 65535
  [[ -z ${OPTION[from]-} || -z ${OPTION[config]-} ]] || usage_error '--from and --config cannot be used together'
  [[ -z ${OPTION[mtu]-} || -n ${OPTION[config]-} ]] || usage_error '--mtu can only be used with --config'
  require awk jq
  if [[ -n ${OPTION[config]-} ]]; then
    read_unstarted "${OPTION[config]}"
  else
    # None of these is read twice, so no window is waited out.
    if [[ -n ${OPTION[from]-} ]]; then open_snapshot "${OPTION[from]}"; else import collect/collect && collect_snapshot machine suricata ports; fi
    read_facts machine topology suricata ports
  fi
  vet_instances
  print_memory >"$WORK/records"
  render reports/memory --raw-input --slurp --arg format "${OPTION[format]-text}" <"$WORK/records" || answer_lost
}

read_unstarted() {
  local capture
  import collect/unstarted
  snapshot_unstarted "$1"
  read_facts machine topology suricata
  [[ -n ${MACHINE[captures]-} ]] || die "$1: the file has no $USUAL_METHOD entry that names an interface"
  [[ -n ${OPTION[mtu]-} ]] || add_note 'An MTU of 1500 is assumed. Use --mtu to set a different MTU.'
  for capture in ${MACHINE[captures]}; do
    use CAPTURE "$capture"
    [[ -z ${CAPTURE[threads_note]-} ]] || add_note "${CAPTURE[threads_note]}"
  done
}

# A sum with a part missing would look like a sum that fits.
vet_instances() {
  local instance
  [[ -n ${MACHINE[suricatas]-} ]] ||
    die "${OPTION[from]:+${OPTION[from]}: }no running Suricata was found" \
      "'suritune memory --config FILE' calculates the memory for a configuration that is not running"
  for instance in ${MACHINE[suricatas]}; do
    use_suricata "$instance"
    [[ ${SURICATA[config]-} == yes ]] || die "cannot read the configuration of $instance: ${SURICATA[gap_config]-}"
    [[ -z ${SURICATA[method]-} || -f $SCRIPTS/model/methods/${METHOD_CALLED[${SURICATA[method]}]-}.sh ]] ||
      add_note "$instance captures with ${SURICATA[method]}. The buffers of that capture method are not counted."
    [[ ${SURICATA[started]-} != no ]] || die "$instance has not started its workers yet; try again when they are running"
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
  local key captures name limit text
  find_refusals "$1"
  for text in "${REFUSALS[@]}"; do print_record refusal "$1" "$text"; done
  find_gaps "$1"
  for text in "${GAPS[@]}"; do print_record gap "$1" "$text"; done
  ! has_outgrown_its_settings || add_note "$OUTGROWN_ADVICE"
  limit=${SURICATA[limit_memory]-}
  print_record instance "$1" "${SURICATA[version]-}" "${MEMORY[workers]}" "${SURICATA[resident]-}" \
    "${limit#unlimited}" "${MEMORY[rings]}" "${MEMORY[rings_allocated]}" "${MEMORY[pools]}" \
    "${MEMORY[preallocated]}" "${MEMORY[program]}" "${MEMORY[fixed]}" "${MEMORY[ceiling]}" \
    "${MEMORY[rules]-}" "${MEMORY[other]}" "${MEMORY[peak]}" "${SURICATA[rules_loaded]-}"
  for key in "${MEMCAPS[@]}"; do
    limit=${VALUE[$key]}
    ! is_unlimited "$key" || limit=''
    print_record memcap "$1" "$key" "$limit" "${PREALLOCATED[$key]}" "${FILED[$key]-}"
    ! describe_unfiled text "$key" || add_note "$1: $text."
  done
  [[ -z ${SURICATA[gap_live]-} ]] || add_note "The memcaps of $1 were read from its configuration, not from the running process: ${SURICATA[gap_live]}."
  captures_of captures "$1"
  for name in "${captures[@]}"; do
    use_capture "$name"
    capture_ring
    print_record ring "$1" "${CAPTURE[interface]}" "${RING[count]}" "${RING[mapped]}" "${RING[allocated]}" "${RING[details]-}"
  done
}
