recommend 'Let Linux see a NUMA node for each socket' required practice by-hand
read_from='lstopo; /sys/devices/system/node'
expected='at least one NUMA node with memory for each socket, and known distances between the nodes'
import advice/firmware

judge() {
  on_metal && on_several_sockets || return
  local socket nodes
  counted nodes "${#NODE_CPUS[@]}" 'NUMA node'
  if [[ -n ${MACHINE[nodes_spanning]} ]]; then
    remedy=nodes
    unmet "${MACHINE[sockets]-0} sockets appear as $nodes"
    caused_by bios.node-interleaving
    return
  fi
  remedy=memory
  find_memory
  for socket in ${MACHINE[topology_sockets]}; do
    [[ -z $with_memory ]] || has "$socket" "$with_memory" || unmet "socket $socket has no NUMA node with memory online"
  done
  [[ -z $verdict ]] || return 0
  if [[ ${MACHINE[topology_distances]} == no && -n ${MACHINE[topology_described]-} && -z ${MACHINE[kernel]-} ]]; then
    unseen 'a description of a machine contains no NUMA distances (run the check on the sensor itself)'
    return
  fi
  remedy=distances
  [[ ${MACHINE[topology_distances]} == yes ]] || unmet 'the firmware reports no distances between the NUMA nodes'
  [[ -n $with_memory ]] || unseen "the memory of the NUMA nodes could not be read (run the check on the sensor itself)"
  met "${MACHINE[sockets]-0} sockets appear as $nodes, with known distances, and each socket has memory"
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
    advise "Install DIMMs on every socket. If they are installed already, look for disabled DIMMs in the server's event log. Also look for mem= or memmap= on the kernel command line."
  elif [[ $remedy == distances ]]; then
    advise_bios distances 'turn the ACPI SLIT table on' || advise 'Update the BIOS. Its ACPI SLIT table is already on, but Linux gets no distances.'
  elif numa_off_at_boot || [[ ${BIOS[interleaving]-} == good ]]; then
    advise "Boot a kernel built with CONFIG_NUMA. Remove numa=off and acpi=off from the kernel command line."
  else
    advise_bios interleaving 'turn node interleaving off'
  fi
}
