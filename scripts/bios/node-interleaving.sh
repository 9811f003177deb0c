recommend 'Turn NUMA node interleaving off' required practice by-hand
read_from='lstopo'
expected='no NUMA node that covers more than one socket'
import advice/firmware

judge() {
  on_metal || return
  if [[ -z ${MACHINE[topology]-} && ${BIOS[interleaving]-} == @(good|bad) ]]; then
    read_from=${BIOS[source]}
    [[ ${BIOS[interleaving]} == good ]] || unmet "the BIOS has ${BIOS[interleaving_shown]}"
    met "the BIOS has ${BIOS[interleaving_shown]}"
    return
  fi
  on_several_sockets || return
  local nodes
  counted nodes "${#NODE_CPUS[@]}" 'NUMA node'
  if [[ -z ${MACHINE[nodes_spanning]} ]]; then
    met "no NUMA node covers more than one of the ${MACHINE[sockets]-0} sockets"
    if [[ ${BIOS[interleaving]-} == bad ]]; then
      read_from=${BIOS[source]}
      caution "the running kernel sees separate NUMA nodes, but the BIOS has ${BIOS[interleaving_shown]}"
    fi
  elif [[ ${BIOS[interleaving]-} == bad ]]; then
    unmet "${MACHINE[sockets]-0} sockets appear as $nodes, and the BIOS has ${BIOS[interleaving_shown]}"
  elif [[ ${BIOS[interleaving]-} == good ]]; then
    read_from=${BIOS[source]}
    met "the BIOS has ${BIOS[interleaving_shown]}, so something else hides the NUMA nodes"
  elif numa_off_at_boot; then
    unseen_in_bios 'node interleaving while the kernel command line turns NUMA off'
  else
    unmet "${MACHINE[sockets]-0} sockets appear as $nodes, which suggests that node interleaving is on"
  fi
}

fix() {
  advise_bios interleaving 'turn node interleaving off'
}
