# The port's totals count frames with a bad checksum, or longer than its MTU. Suricata never sees them.
import causes/shared/totals

cause 'The NIC has discarded damaged or long frames' likely proves-loss typical_percent=1 order=1220
explains=(upstream)
needs=(MACHINE.pasted_ports)
signs=(rx_crc_errors rx_long_length_errors rx_oversize)

detect() {
  local port
  for port in ${MACHINE[pasted_ports]}; do
    ! weigh_totals "$port" frames "$FAULT_LIMIT" errors || advise "Replace the cable or the optics of $port, and check that both ends agree on speed and duplex."
    ! weigh_totals "$port" frames "$FAULT_LIMIT" oversize ||
      advise "Raise the MTU of $port to the largest on the mirrored network, as in 'ip link set $port mtu 9000', and then restart Suricata."
  done
}
