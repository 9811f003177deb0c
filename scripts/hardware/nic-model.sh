recommend 'Use a NIC whose driver suritune knows' advised practice by-hand
read_from='ethtool -i'
expected='a driver that suritune knows, and the same firmware version on NICs of the same model'
import advice/firmware

judge() {
  local port name ports=${MACHINE[ports]-} text
  local -A first_of_model=()
  strange=() mixed=()
  if [[ -z $ports ]]; then
    for name in ${MACHINE[cards]}; do
      use CARD "$name"
      ports+=" ${CARD[ports]%% *}"
    done
  fi
  for port in $ports; do
    use PORT "$port"
    text="$port uses ${PORT[driver]-}${PORT[driver_version]:+ ${PORT[driver_version]}}"
    text+=${PORT[firmware]:+, with firmware ${PORT[firmware]}}
    if [[ -n ${PORT[detached]-} ]]; then
      not_applicable "DPDK has its own driver for $port"
    elif [[ ${PORT[driver_known]-} == yes ]]; then
      met "$text"
      compare_firmware "$port"
    elif [[ -z ${MACHINE[ports]-} ]]; then
      continue
    elif [[ -z ${PORT[driver]-} ]]; then
      unseen "the driver of $port could not be read (check that ethtool is installed)"
    else
      unmet "$text, and suritune does not know this driver's queues, RSS hash and counters"
      strange+=("$port")
    fi
  done
  [[ -n $verdict ]] || unseen_ports ''
}

compare_firmware() {
  [[ -n ${MACHINE[ports]-} && ${PORT[virtual]-} != yes ]] || return 0
  if [[ -z ${PORT[pci_id]-} || -z ${PORT[firmware]-} ]]; then
    ! shares_driver "$1" || unseen "the model or firmware of $1 could not be read, so it was not compared with the other NIC"
    return 0
  fi
  local other=${first_of_model[${PORT[pci_id]}]:=$1} firmware
  fact firmware PORT "$other" firmware
  [[ $firmware != "${PORT[firmware]}" ]] || return 0
  unmet "$other and $1 are the same model, but have firmware $firmware and ${PORT[firmware]}"
  mixed+=("$1")
}

shares_driver() {
  local other driver
  for other in ${MACHINE[ports]}; do
    [[ $other != "$1" ]] && fact driver PORT "$other" driver && [[ $driver == "${PORT[driver]}" ]] && return
  done
  return 1
}

fix() {
  ((${#strange[@]} == 0)) ||
    advise "Check the RSS hash and the drop counters of ${strange[*]} yourself, or use a NIC whose driver suritune knows: ${MACHINE[drivers_known]// /, }."
  ((${#mixed[@]} == 0)) || advise "Install the same firmware version on all NICs of the same model. Use the vendor's update tool."
}
