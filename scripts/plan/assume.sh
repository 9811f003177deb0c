# What a plan takes for granted where it cannot see, and the notes that say so. It shares make_plan's variables.

ASSUMED_SURICATA_MAJOR=8
declare -grA FRESH_PORT=([assumed]=yes [kind]=physical [up]=no [carrier]=no [promisc]=no [mtu]=1500 [addressed]=no [arp]=on [ipv6]=on
  [offloads]=yes [offloads_on]='gro tso gso sg rx tx' [offloads_off]=ntuple [pause]=yes [pause_rx]=on [pause_tx]=on
  [fields]=yes [fields_udp4]=sdfn)

assume_suricata() {
  local instance version=${OPTION['suricata-version']-}
  if [[ -z ${MACHINE[captures]-} ]]; then
    MACHINE[assumed_suricata]=yes
    [[ -n $version ]] ||
      assumptions+=("No Suricata was seen to capture; version $ASSUMED_SURICATA_MAJOR was assumed (--suricata-version).")
    set_fact SURICATA suricata major "${version:-$ASSUMED_SURICATA_MAJOR}"
  elif [[ -n $version ]]; then
    for instance in ${MACHINE[suricatas]}; do set_fact SURICATA "$instance" major "$version"; done
  fi
}

# A port that ethtool was never asked about is taken to be as a fresh install leaves it, so that the plan
# holds every step. Its driver's row, if it has one, says what it can do.
assume_ports() {
  local port key most unseen=() text
  for port in ${MACHINE[ports]}; do
    use_port "$port"
    [[ -z ${PORT[offloads]-}${PORT[gap_offloads]-} ]] || continue
    unseen+=("$port")
    use DRIVER "${PORT[driver]-}"
    for key in "${!FRESH_PORT[@]}"; do PORT[$key]=${PORT[$key]-${FRESH_PORT[$key]}}; done
    PORT[rss_key_bytes]=${DRIVER[key_bytes]-40} most=${DRIVER[queues_most]-}
    key=${PORT[pci_id]-none}
    [[ -z ${DRIVER[rss_queues]-} || ${DRIVER[rss_all_on]-} == *"${key#*:}"* ]] || most=${DRIVER[rss_queues]}
    [[ -z $most ]] || PORT[queues_hashable]=$most
    [[ ${DRIVER[key_settable]-} != no && ${PORT[driver_known]-} != no ]] || PORT[rss_can_be_symmetric]=no
    [[ ${DRIVER[atr]-} != flag ]] || PORT[flags_on]=flow-director-atr
    [[ ${DRIVER[moderation]-} != adaptive ]] || PORT[coalesce_adaptive]=on
  done
  assume_refusals
  [[ -n ${MACHINE[tasks]-} || ${#unseen[@]} == 0 ]] || MACHINE[irqbalance_boot]=''
  listed text "${unseen[@]}"
  [[ -z $text ]] || assumptions+=("The settings of $text cannot be seen; those of a fresh install were assumed.")
}

# --cannot-set PORT:WHAT: what a card has refused, which no snapshot shows.
assume_refusals() {
  local words word port
  option_words words cannot-set
  for word in "${words[@]}"; do
    port=${word%:*}
    [[ $word == *:@(hash|queues|table|interrupts) ]] ||
      die "--cannot-set takes a port, a colon, and hash, queues, table or interrupts, not '$word'"
    has "$port" "${MACHINE[ports]}" || die "--cannot-set $word: $port is not one of the capture ports"
    use_port "$port"
    PORT[cannot_set]+=" ${word##*:}"
    case $word in
      *:hash | *:table) PORT[rss_can_be_symmetric]=no ;;
      *:queues) ((${PORT[queues_hashable]-4096} <= ${PORT[queues]-4096})) || PORT[queues_hashable]=${PORT[queues]} ;;
    esac
    assumptions+=("It was assumed that the ${word##*:} of $port cannot be set (--cannot-set).")
  done
}

list_assumed_captures() {
  LAYOUT[assumed]=yes
  MACHINE[captures]=${NAMES[CAPTURE]} MACHINE[suricatas]=suricata MACHINE[notes]=''
  unset 'MACHINE[other_capture]'
  set_fact SURICATA suricata captures "${MACHINE[captures]}"
}

note_assumptions() {
  local port line rate unknown_hash=() unknown_speed=()
  for port in ${MACHINE[ports]}; do
    use_port "$port"
    [[ ${PORT[plan_queues]} == 1 || -n ${PORT[rss_can_be_symmetric]-} && -n ${PORT[queues_hashable]-} ]] ||
      unknown_hash+=("$port")
    [[ -n ${PORT[speed]-}${OPTION[rate]-} ]] || { unknown_speed+=("$port") && show_bit_rate rate "${CAPTURE[plan_rate]}"; }
  done
  listed line "${unknown_hash[@]}"
  [[ -z $line ]] || assumptions+=("It was assumed that the driver of $line can hash symmetrically to that many queues.")
  listed line "${unknown_speed[@]}"
  [[ -z $line ]] || assumptions+=("The speed of $line is unknown; $rate was assumed (--rate).")
  for line in "${assumptions[@]}"; do add_note "$line"; done
  [[ -z ${LAYOUT[notes]} ]] || add_note "${LAYOUT[notes]}"
}
