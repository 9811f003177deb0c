recommend 'Spread the capture cards over the sockets' advised practice by-hand
read_from='/sys/class/net/*/device/numa_node'
expected="each capture card's node known, and the cards shared evenly between the sockets"
import advice/firmware

judge() {
  on_metal && on_several_sockets || return
  lost=() crowded=''
  if [[ -n ${MACHINE[nodes_spanning]} ]]; then
    unseen "one node covers several sockets, which hides each card's socket"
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
      places+=("$card_label is on node ${CARD[node]}")
    elif [[ ${CARD[numa_node]-} == -1 && -z ${MACHINE[cards_guessed]-} ]]; then
      unmet "the firmware gives no node for $card_label"
      lost+=("${CARD[address]}")
    else
      unseen "no node with CPUs was seen for $card_label"
    fi
  done
  ((${#places[@]})) || return 0
  listed text "${places[@]}"
  if [[ -n ${MACHINE[cards_guessed]-} ]]; then
    unseen_ports "$text"
    return
  fi
  find_crowding
  if [[ -n $crowded ]]; then unmet "$text, which crowds socket $crowded"; else met "$text"; fi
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
    advise "Move a capture card from socket $crowded to a slot wired to socket $roomy; the server's manual, which may count CPUs from 1, shows which."
  for address in "${lost[@]}"; do
    advise "Update the BIOS. Until then, find the slot's socket in the server's manual and, at each boot, write its node to /sys/bus/pci/devices/${address%.*}.*/numa_node."
  done
}
