recommend 'Let Linux see a node for each socket' required practice by-hand
read_from='lstopo; /sys/devices/system/node'
expected='at least one node with memory for each socket, and the distances between them'
import advice/firmware

judge() {
  on_metal && on_several_sockets || return
  local socket nodes
  counted nodes "${#NODE_CPUS[@]}" node
  if [[ -n ${MACHINE[nodes_spanning]} ]]; then
    remedy=nodes
    unmet "${MACHINE[sockets]-0} sockets show as $nodes"
    caused_by bios.node-interleaving
    return
  fi
  remedy=memory
  find_memory
  for socket in ${MACHINE[topology_sockets]}; do
    [[ -z $with_memory ]] || has "$socket" "$with_memory" || unmet "socket $socket has no node with memory online"
  done
  [[ -z $verdict ]] || return 0
  if [[ ${MACHINE[topology_distances]} == no && -n ${MACHINE[topology_described]-} && -z ${MACHINE[kernel]-} ]]; then
    unseen 'a described machine has no firmware to give distances; audit the sensor itself'
    return
  fi
  remedy=distances
  [[ ${MACHINE[topology_distances]} == yes ]] || unmet 'the firmware gives no distances between the nodes'
  [[ -n $with_memory ]] || unseen "the nodes' memory was not seen; audit the sensor itself"
  met "${MACHINE[sockets]-0} sockets show as $nodes, with distances, and each socket has memory"
}

# Sets $with_memory to the sockets that have some.
find_memory() {
  local node listed
  with_memory=
  cpus_union listed "${MACHINE[nodes_with_memory]-}"
  for node in "${!NODE_CPUS[@]}"; do
    ((${NODE_MEMORY[$node]-0})) || has "$node" "$listed" || continue
    with_memory+=" ${CPU_SOCKET[${NODE_CPUS[$node]%% *}]}"
  done
}

fix() {
  if [[ $remedy == memory ]]; then
    advise "Fit DIMMs to every socket. If they are there, look for disabled ones in the server's event log, and for mem= or memmap= on the boot line."
  elif [[ $remedy == distances ]]; then
    advise_bios distances 'turn the ACPI SLIT table on' || advise 'Update the BIOS, which has its ACPI SLIT table on already.'
  elif numa_off_at_boot || [[ ${BIOS[interleaving]-} == good ]]; then
    advise "Boot a kernel built with CONFIG_NUMA, with neither numa=off nor acpi=off on its boot line."
  else
    advise_bios interleaving 'turn node interleaving off'
  fi
}
