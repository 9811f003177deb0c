# The DIMMs, the capture cards' slots and the BIOS settings.
import facts/machine

facts_firmware() {
  if [[ -n ${MACHINE[cpu_model]-} || -s $SNAPSHOT/commands/dmidecode ]]; then
    CPU_MODEL=${MACHINE[cpu_model]-} VENDOR=${MACHINE[vendor]-} parse_with facts/dimms
  fi
  explain_missing_dimms
  read_cards
  read_bios
  find_spanning_nodes
}

explain_missing_dimms() {
  local error=$SNAPSHOT/commands/dmidecode.error why=
  [[ -z ${MACHINE[dimms]-}${MACHINE[gap_dimms]-} ]] || return 0
  [[ ! -f $error ]] || read -r -n 200 why <"$error"
  case $why in
    *'not installed'*) why="dmidecode is not installed; install it" ;;
    *root*) why='dmidecode needs root; run the audit with sudo' ;;
    '') why='the snapshot has no list of DIMMs; run the audit on the sensor, as root' ;;
    *) why="dmidecode could not list the DIMMs; see the server's management console" ;;
  esac
  MACHINE[gap_dimms]=$why
}

read_cards() {
  local ports port address card cards='' folder folders=''
  read -ra ports <<<"${MACHINE[ports]:-${MACHINE[all_ports]-}}"
  [[ -n ${MACHINE[ports]-} ]] || MACHINE[cards_guessed]=yes
  for port in "${ports[@]}"; do
    use PORT "$port"
    address=${PORT[pci]-}
    [[ $address =~ ^[0-9a-f]{4,8}:[0-9a-f]{2}:[0-9a-f]{2}\.[0-7]$ ]] || continue
    [[ -n ${MACHINE[ports]-} ]] || could_capture || continue
    card=${address%.*}
    if ! has "$card" "$cards"; then
      cards+=${cards:+ }$card
      set_fact CARD "$card" address "$address"
      find_device folder "$address"
      folders+=$address$'\t'$folder$'\n'
    fi
    use CARD "$card"
    CARD[ports]+=${CARD[ports]:+ }$port
    [[ -z ${PORT[node]-} ]] || CARD[node]=${PORT[node]}
  done
  use PORT ''
  MACHINE[cards]=$cards
  PCI_FOLDERS=$folders CPU_MODEL=${MACHINE[cpu_model]-} parse_with facts/pci -f "$SCRIPTS/facts/platform.awk"
}

# A port with an address, or one slower than 10 Gbit/s, is likely to be for management.
could_capture() {
  local seldom
  [[ ${PORT[addressed]-} != yes ]] && ! fact seldom DRIVER "${PORT[driver]-}" seldom_captures &&
    ((${PORT[speed]-0} <= 0 || ${PORT[speed]-0} >= 10000))
}

# find_device VARIABLE ADDRESS: its folder in the snapshot, where `..` is the slot.
find_device() {
  local _bus=$SNAPSHOT/sys/bus/pci/devices/$2 _found=()
  [[ -L $_bus && -d $_bus ]] || _found=("$SNAPSHOT"/sys/devices/pci*/{,*:*/,*:*/*:*/,*:*/*:*/*:*/}"$2"/)
  _bus=${_found[0]-$_bus}
  printf -v "$1" %s "${_bus#"$SNAPSHOT"/}"
}

read_bios() {
  local files=("$SNAPSHOT"/sys/class/firmware-attributes/*/attributes/*/current_value) list
  if [[ -n ${OPTION[bios]-} ]]; then
    import parse/redfish
    read_redfish "${OPTION[bios]}"
  fi
  printf -v list '%s\n' "${files[@]#"$SNAPSHOT"/}"
  ATTRIBUTE_FILES=$list REDFISH=${REDFISH_ATTRIBUTES-} VENDOR=${MACHINE[vendor]-} \
    CPU="${MACHINE[cpu_vendor]-} ${MACHINE[cpu_model]-}" parse_with facts/bios
  [[ -z ${BIOS[doubt]-} ]] || add_note "${BIOS[doubt]}"
}

find_spanning_nodes() {
  local node cpu cpus
  MACHINE[nodes_spanning]=
  for node in ${MACHINE[topology_nodes]-}; do
    cpus=${NODE_CPUS[$node]-}
    for cpu in $cpus; do
      [[ ${CPU_SOCKET[$cpu]} != "${CPU_SOCKET[${cpus%% *}]}" ]] || continue
      MACHINE[nodes_spanning]+=${MACHINE[nodes_spanning]:+ }$node
      break
    done
  done
}
