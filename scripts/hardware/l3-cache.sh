recommend 'Use an L3 cache that is larger than the RX rings' advised practice by-hand
read_from='lstopo; ethtool -g and -l'
expected="on each socket, an L3 cache that is larger than the RX ring buffers of its capture interfaces"
import advice/firmware advice/nic

judge() {
  on_metal && need MACHINE.topology || return
  local cache socket cache_bytes=() caches=() ring_bytes=() size rings text
  for cache in "${!L3_CPUS[@]}"; do
    socket=${CPU_SOCKET[${L3_CPUS[$cache]%% *}]}
    ((cache_bytes[socket] += ${L3_BYTES[$cache]-0}, caches[socket] += 1))
  done
  if ((${#caches[@]} == 0)); then
    # The firmware of other architectures often leaves caches out.
    if [[ -n ${MACHINE[cpu_vendor]-} ]]; then unmet 'the CPU has no L3 cache'; else unseen 'hwloc shows no L3 cache'; fi
    return
  fi
  add_up_rings
  for socket in "${!caches[@]}"; do
    show_bytes size "${cache_bytes[socket]}"
    show_bytes rings "${ring_bytes[socket]-0}"
    text="socket $socket has $size of L3 cache"
    ((caches[socket] == 1)) || text+=", split into ${caches[socket]} caches"
    [[ -z ${ring_bytes[socket]-} ]] || text+=", for $rings of RX ring buffers"
    if ((cache_bytes[socket] == 0)); then
      unseen "hwloc shows no size for the L3 cache of socket $socket"
    elif ((${ring_bytes[socket]-0} > cache_bytes[socket])); then
      unmet "$text"
      caused_by nic.ring nic.queues
    elif [[ -z ${MACHINE[ports]-} ]]; then
      unseen "$text"
    else
      met "$text"
    fi
  done
  [[ -n ${MACHINE[ports]-} ]] || unseen_ports ''
}

add_up_rings() {
  local port cpus socket
  for port in ${MACHINE[ports]-}; do
    use PORT "$port"
    [[ ${PORT[kind]-physical} == physical ]] || continue
    cpus=${NODE_CPUS[${PORT[node]-none}]-}
    ((${MACHINE[sockets]-0} > 1)) || cpus=${MACHINE[topology_cpus]}
    if [[ -z $cpus || ${PORT[ring]-} != +([0-9]) || ${PORT[queues]-} != +([0-9]) ]]; then
      unseen "the RX ring size, queue count or NUMA node of $port could not be read"
      continue
    fi
    socket=${CPU_SOCKET[${cpus%% *}]}
    ((ring_bytes[socket] += PORT[ring] * PORT[queues] * BUFFER_BYTES))
  done
}

fix() {
  if ((${#L3_CPUS[@]})); then
    advise "Use fewer RX queues or smaller RX rings, if the NICs then still drop no packets. 'suritune plan' calculates both values."
  else
    advise 'Move the sensor to a server CPU with an L3 cache.'
  fi
}
