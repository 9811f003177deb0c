recommend 'Use a server with one or two CPU sockets' advised practice by-hand
read_from='lstopo'
expected='at most two sockets'
import advice/firmware

judge() {
  on_metal && need MACHINE.topology || return
  local sockets text
  counted sockets "${MACHINE[sockets]-0}" socket
  counted text "${MACHINE[topology_cores]}" core
  text="$sockets and $text${MACHINE[cpu_model]:+ of ${MACHINE[cpu_model]}}"
  # Past two, most memory is remote to any card, and every cache miss is snooped by more sockets.
  if ((${MACHINE[sockets]-0} <= 2)); then met "$text"; else unmet "$text"; fi
}

fix() {
  advise "Run each NIC's interrupts and workers on the socket that the NIC is connected to. Use the other sockets for other work."
  advise 'When you buy new hardware, divide the traffic between servers with one or two sockets.'
}
