# In zero-copy mode, zc:eth2@0 is one receive queue. What the card puts in the others is lost.
# Open every queue, or give the card one.
cause "PF_RING ZC reads only some of the NIC's queues" likely typical_percent=100 order=150
explains=(overflow)
needs=(MACHINE.zero_copy_read MACHINE.zero_copy_queues)
signs=('ZC interface detected')

detect() {
  ((MACHINE[zero_copy_read] < MACHINE[zero_copy_queues])) || return 0
  text="Suricata opens ${MACHINE[zero_copy_read]} of the ${MACHINE[zero_copy_queues]} receive queues of ${MACHINE[zero_copy_port]}"
  # Another program may read the rest, or the log may be cut short.
  if [[ ${MACHINE[losing]-} == yes ]]; then unmet "$text"; else certainty=possible && caution "$text"; fi
}

remedy() {
  local port=${MACHINE[zero_copy_port]}
  advise "Under pfring in suricata.yaml, give each queue an entry with 'threads: 1', from zc:$port@0 to zc:$port@$((MACHINE[zero_copy_queues] - 1)). Start Suricata again with --pfring and no interface."
  advise "Or load the NIC's ZC driver with one queue (RSS=1), if one worker can carry the traffic."
}
