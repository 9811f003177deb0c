# One side of `suritune compare`: its loss, and records of its verdicts and settings.
#   setting GROUP KEY VALUE      a fact that somebody chose, as against one that traffic or time moves
#   whole GROUP                  all of this group was seen, so a key that it lacks is not set
import audit/judge

MACHINE_SETTINGS=(kernel cpu_model memory_total swap_total online_cpus smt_control profile isolated_cpus tickless_cpus
  workqueue_cpus irq_default daemons tuned_profile frequency_driver idle_driver idle_request turbo prefetchers dimms
  dimms_speed netdev_max_backlog netdev_budget netdev_budget_usecs)
PORT_SETTINGS=(driver driver_version firmware pci node speed duplex up mtu promisc arp ipv6 master queues ring
  coalesce_usecs coalesce_adaptive pause_rx pause_tx rss_key rss_function rss_transform rss_layout queues_used rss_symmetric
  fields_tcp4 fields_tcp6 fields_udp4 fields_udp6 irq_cpus xdp)
SURICATA_SETTINGS=(version runmode threads_workers threads_management allowed_cpus limit_memory limit_cpu_quota rules_loaded)
CAPTURE_SETTINGS=(threads cluster_type tpacket ring_size block_size copy_mode filtered bypass worker_cpus)

# read_side NAME INPUT: into the folder $WORK/NAME.
read_side() {
  local ids=()
  WORK=$WORK/$1
  mkdir -- "$WORK" || die "cannot write to $WORK"
  examine_loss "$2" "$WORK/drops.json"
  if [[ $SOURCE_KIND == statistics ]]; then
    cp -- "$WORK/verdicts" "$WORK/side"
    return
  fi
  select_ids ids
  {
    judge_all "${ids[@]}"
    print_machine_settings
    print_port_settings
    print_suricata_settings
  } >"$WORK/side"
}

# print_settings GROUP TABLE [KEY...]: every key, if none is named.
print_settings() {
  local -n _table=$2
  local _key _value _keys=("${@:3}")
  (($# > 2)) || _keys=("${!_table[@]}")
  for _key in "${_keys[@]}"; do
    [[ -n ${_table[$_key]+set} ]] || continue
    _value=${_table[$_key]}
    case $1/$_key in
      machine/*_cpus | machine/irq_default | */allowed_cpus | 'CPUs by '*) cpus_ranges _value "$_value" ;;
      machine/*_total) show_bytes _value "$_value" ;;
    esac
    print_record setting "$1" "$_key" "$_value"
  done
}

# print_table GROUP TABLE: one that is whole if it has any key.
print_table() {
  local -n _all=$2
  [[ -z ${_all[*]+set} ]] || print_record whole "$1"
  print_settings "$@"
}

print_machine_settings() {
  print_settings machine MACHINE "${MACHINE_SETTINGS[@]}"
  print_table 'boot line' CMDLINE
  print_table 'CPUs by governor' GOVERNOR_CPUS
  print_table 'CPUs by idle state' IDLE_CPUS
}

print_port_settings() {
  local port kind state name
  for port in ${MACHINE[ports]-}; do
    use PORT "$port"
    print_settings "$port" PORT "${PORT_SETTINGS[@]}"
    [[ -z ${PORT[rps]-} ]] || print_record setting "$port" rps_cpus "${PORT[rps_cpus]-}"
    [[ -z ${PORT[rules]-} ]] || print_record setting "$port" flow_rules "${PORT[rules_steering]-} ${PORT[rules_dropping]-}"
    for kind in offload flag; do
      for state in on off; do
        for name in ${PORT[${kind}s_$state]-}; do print_record setting "$port" "$kind $name" "$state"; done
      done
    done
  done
}

print_suricata_settings() {
  local name
  for name in ${MACHINE[suricatas]-}; do
    use_suricata "$name"
    print_settings "$name" SURICATA "${SURICATA_SETTINGS[@]}"
    [[ ${SURICATA[config]-} != yes ]] || print_table "$name.yaml" CONFIG
  done
  for name in ${MACHINE[captures]-}; do
    use CAPTURE "$name"
    print_settings "$name capture" CAPTURE "${CAPTURE_SETTINGS[@]}"
  done
}
