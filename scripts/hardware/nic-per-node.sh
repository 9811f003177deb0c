recommend 'Distribute the NICs evenly over the CPU sockets' advised practice by-hand
read_from='/sys/class/net/*/device/numa_node'
expected="a known NUMA node for each capture NIC, and the NICs distributed evenly over the sockets"
import advice/firmware

judge() {
  on_metal && on_several_sockets || return
  lost=() crowded=''
  if [[ -n ${MACHINE[nodes_spanning]} ]]; then
    unseen "one NUMA node covers several sockets, so the socket of each NIC is unknown"
    caused_by hardware.numa-visible
    return
  fi
  need_cards || return
  local card cpus cards_on=() places=() text socket
  for card in ${MACHINE[cards]}; do
    use_card "$card"
    cpus=${NODE_CPUS[${CARD[node]-none}]-}
    if [[ -n $cpus ]]; then
      socket=${CPU_SOCKET[${cpus%% *}]}
      ((cards_on[socket] += 1))
      places+=("$card_label is on NUMA node ${CARD[node]}")
    elif [[ ${CARD[numa_node]-} == -1 && -z ${MACHINE[cards_guessed]-} ]]; then
      unmet "the firmware reports no NUMA node for $card_label"
      lost+=("${CARD[address]}")
    else
      unseen "no NUMA node with CPUs was found for $card_label"
    fi
  done
  ((${#places[@]})) || return 0
  listed text "${places[@]}"
  if [[ -n ${MACHINE[cards_guessed]-} ]]; then
    unseen_ports "$text"
    return
  fi
  find_crowding
  if [[ -n $crowded ]]; then unmet "$text, so socket $crowded has too many of the NICs"; else met "$text"; fi
}

# A socket is crowded where moving one of its cards would even things out.
find_crowding() {
  local full spare
  for full in "${!cards_on[@]}"; do
    for spare in ${MACHINE[topology_sockets]}; do
      ((cards_on[full] <= ${cards_on[spare]-0} + 1)) || crowded=$full roomy=$spare
    done
  done
}

fix() {
  local address
  [[ -z $crowded ]] ||
    advise "Move a capture NIC from socket $crowded to a slot that is connected to socket $roomy. The server's manual shows the socket of each slot, but may number the sockets from 1."
  for address in "${lost[@]}"; do
    advise "Update the BIOS. Until then, find the slot's socket in the server's manual. At each boot, write the number of that socket's NUMA node to /sys/bus/pci/devices/${address%.*}.*/numa_node."
  done
}
