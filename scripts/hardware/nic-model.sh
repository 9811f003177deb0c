recommend 'Capture with a well-understood card' advised practice by-hand
read_from='ethtool -i'
expected='a driver whose queues, hash and counters are known, and one firmware version on like cards'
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
    if [[ ${PORT[driver_known]-} == yes ]]; then
      met "$text"
      compare_firmware "$port"
    elif [[ -z ${MACHINE[ports]-} ]]; then
      continue
    elif [[ -z ${PORT[driver]-} ]]; then
      unseen "the driver of $port was not seen; is ethtool installed?"
    else
      unmet "$text, a driver whose queues, hash and counters suritune does not know"
      strange+=("$port")
    fi
  done
  [[ -n $verdict ]] || unseen_ports ''
}

compare_firmware() {
  [[ -n ${MACHINE[ports]-} && ${PORT[virtual]-} != yes ]] || return 0
  if [[ -z ${PORT[pci_id]-} || -z ${PORT[firmware]-} ]]; then
    ! shares_driver "$1" || unseen "the model or firmware of $1 could not be read, so it was not compared with the other card's"
    return 0
  fi
  local other=${first_of_model[${PORT[pci_id]}]:=$1} firmware
  fact firmware PORT "$other" firmware
  [[ $firmware != "${PORT[firmware]}" ]] || return 0
  unmet "$other and $1 are the same model, with firmware $firmware and ${PORT[firmware]}"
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
    advise "Check the hash and the drop counters of ${strange[*]} by hand, or capture with a card whose driver suritune knows: ${MACHINE[drivers_known]// /, }."
  ((${#mixed[@]} == 0)) || advise "Bring like cards to one firmware version with the vendor's update tool."
}
