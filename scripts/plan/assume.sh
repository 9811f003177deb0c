# What a plan takes for granted where it cannot see, and the notes that say so. It shares make_plan's variables.
import facts/machine facts/view plan/tuned plan/unfitted

ASSUMED_SURICATA_MAJOR=8

assume_suricata() {
  local instance version=${OPTION['suricata-version']-}
  if [[ -z ${MACHINE[captures]-} ]]; then
    choose MACHINE - assumed_suricata yes
    [[ -n $version ]] || tuned_major version ||
      assumptions+=("No Suricata was seen to capture; version $ASSUMED_SURICATA_MAJOR was assumed (--suricata-version).")
    choose SURICATA suricata major "${version:-$ASSUMED_SURICATA_MAJOR}"
  elif [[ -n $version ]]; then
    for instance in ${MACHINE[suricatas]}; do choose SURICATA "$instance" major "$version"; done
  fi
}

# A port that ethtool was never asked about is taken to be as a fresh install leaves it, so that the plan
# holds every step. Its driver's row, if it has one, says what it can do.
assume_ports() {
  local port id most unseen=() described=() text
  for port in ${MACHINE[ports]}; do
    use_port "$port"
    [[ -z ${PORT[offloads]-}${PORT[gap_offloads]-}${PORT[detached]-} ]] || continue
    unseen+=("$port")
    assume_driver "$port"
    [[ -z ${OPTION[mtu]-} ]] || choose PORT "$port" mtu "${OPTION[mtu]}"
    assume PORT "$port" assumed yes kind physical up no carrier no promisc no mtu 1500 addressed no arp on ipv6 on \
      offloads yes offloads_on 'gro tso gso sg rx tx' offloads_off ntuple pause yes pause_rx on pause_tx on \
      fields yes fields_udp4 sdfn
    # Any length will do where it is not known: plan/document.jq then leaves the key to be measured on the card.
    choose PORT "$port" rss_key_bytes "${DRIVER[key_bytes]-40}"
    [[ -n ${DRIVER[key_bytes]-} ]] || unsized_keys+=("$port")
    most=${DRIVER[queues_most]-} id=${PORT[pci_id]-none}
    [[ -z ${DRIVER[rss_queues]-} || ${DRIVER[rss_all_on]-} == *"${id#*:}"* ]] || most=${DRIVER[rss_queues]}
    [[ -z $most ]] || choose PORT "$port" queues_hashable "$most"
    [[ ${DRIVER[key_settable]-} != no && ${DRIVER[hash]-} != none && ${PORT[driver_known]-} != no ]] ||
      choose PORT "$port" rss_can_be_symmetric no
    [[ ${DRIVER[atr]-} != flag ]] || choose PORT "$port" flags_on flow-director-atr
    [[ ${DRIVER[moderation]-} != adaptive ]] || choose PORT "$port" coalesce_adaptive on
  done
  vet_unfitted_options "${unseen[@]}"
  [[ ${#described[@]} == 0 ]] || fact text DRIVER "${OPTION[driver]}" hash ||
    assumptions+=("The drivers that suritune knows are ${MACHINE[drivers_known]// /, }.")
  assume_pairs
  assume_refusals
  [[ -n ${MACHINE[tasks]-} || ${#unseen[@]} == 0 ]] || choose MACHINE - irqbalance_boot ''
  listed text "${unseen[@]}"
  [[ -z $text ]] || assumptions+=("The settings of $text cannot be read; those of a fresh install were assumed.")
}

# --cannot-set PORT:WHAT: what a card has refused, which no snapshot shows.
assume_refusals() {
  local words word port
  option_words words cannot-set
  for word in "${words[@]}"; do
    port=${word%:*}
    [[ $word == *:@(hash|queues|table|interrupts) ]] ||
      die "--cannot-set takes an interface, a colon, and hash, queues, table or interrupts, not '$word'"
    has "$port" "${MACHINE[ports]}" || die "--cannot-set $word: $port is not one of the capture interfaces"
    use_port "$port"
    choose PORT "$port" cannot_set "${PORT[cannot_set]-} ${word##*:}"
    case $word in
      *:hash | *:table) choose PORT "$port" rss_can_be_symmetric no ;;
      *:queues) ((${PORT[queues_hashable]-4096} <= ${PORT[queues]-4096})) || choose PORT "$port" queues_hashable "${PORT[queues]}" ;;
    esac
    assumptions+=("It was assumed that the ${word##*:} of $port cannot be set (--cannot-set).")
  done
}

list_assumed_captures() {
  local capture planned=()
  NOTES=''
  for capture in ${NAMES[CAPTURE]}; do [[ -z ${TABLES["LAYOUT_CAPTURE/$capture"]-} ]] || planned+=("$capture"); done
  choose MACHINE - captures "${planned[*]}" suricatas suricata
  forget MACHINE - other_capture
  choose SURICATA suricata captures "${MACHINE[captures]}"
}

note_assumptions() {
  local port line rate unknown_hash=() unknown_speed=()
  for port in ${MACHINE[ports]}; do
    use_port "$port"
    [[ ${LAYOUT_PORT[queues]} == 1 || -n ${PORT[detached]-} || -n ${PORT[rss_can_be_symmetric]-} && -n ${PORT[queues_hashable]-} ||
      -n ${PORT[assumed]-} && ${DRIVER[key_settable]-} == shown && -n ${PORT[queues_hashable]-} ]] ||
      unknown_hash+=("$port")
    [[ -n ${PORT[speed]-}${OPTION[rate]-} ]] || { unknown_speed+=("$port") && show_bit_rate rate "${LAYOUT_CAPTURE[rate]}"; }
  done
  listed line "${unknown_hash[@]}"
  [[ -z $line ]] || assumptions+=("It was assumed that the driver of $line can hash symmetrically to that many queues.")
  listed line "${unknown_speed[@]}"
  [[ -z $line ]] || assumptions+=("The speed of $line is unknown; $rate was assumed (--rate).")
  for line in "${assumptions[@]}"; do add_note "$line"; done
  [[ -z ${LAYOUT[notes]} ]] || add_note "${LAYOUT[notes]}"
}
