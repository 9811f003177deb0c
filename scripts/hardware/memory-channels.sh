recommend 'Install the same DIMMs on every memory channel' advised practice by-hand
read_from='dmidecode -t 17'
expected='the same DIMMs on each socket, and the same amount of memory on every channel'
import advice/firmware

judge() {
  on_metal && need MACHINE.dimms || return
  local sockets socket sizes first
  read -ra sockets <<<"${MACHINE[dimms_groups]-}"
  if ((${#sockets[@]} == 0 || MACHINE[dimms_sockets] < ${MACHINE[sockets]-0})); then
    unseen "dmidecode does not show which socket each of the ${MACHINE[dimms]} DIMMs belongs to (see the motherboard's manual)"
    return
  fi
  if ((${#sockets[@]} < MACHINE[dimms_sockets])); then
    unmet "DIMMs are installed on only ${#sockets[@]} of ${MACHINE[dimms_sockets]} sockets"
    caused_by hardware.numa-visible
  fi
  fact first DIMMS "${sockets[0]}" sizes
  for socket in "${sockets[@]}"; do
    use DIMMS "$socket"
    [[ ${DIMMS[sizes]} == "$first" ]] || unmet "CPU $socket and CPU ${sockets[0]} have different DIMMs"
    judge_socket "CPU $socket"
  done
}

judge_socket() {
  local dimms channels=${DIMMS[channels]-} count=${DIMMS[count]}
  counted dimms "$count" DIMM
  if [[ -n $channels && -n ${DIMMS[filled]-} ]]; then
    if ((DIMMS[filled] < channels)); then
      unmet "$1 has $dimms on ${DIMMS[filled]} of its $channels channels"
    elif [[ ${DIMMS[even]} == no ]]; then
      unmet "$1 has $dimms, which give its $channels channels unequal amounts of memory"
    else
      met "$1 has $dimms on all $channels channels"
    fi
  elif [[ -n $channels ]] && ((count < channels)); then
    unmet "$1 has $dimms for $channels channels"
  elif ((count == DIMMS[slots])) && [[ ${MACHINE[dimms_sizes]} != *' '* ]]; then
    met "$1 has identical DIMMs in all $count slots"
  else
    unseen "$1 has $dimms in ${DIMMS[slots]} slots, but the slot names do not show the channels (see the motherboard's manual)"
  fi
}

fix() {
  local count=${DIMMS[channels]-}
  advise "Install ${count:+$count }identical DIMMs on each socket, one on every channel. Fill the slots in the order that the motherboard's manual gives. Slots now in use: ${MACHINE[dimms_locators]}."
}
