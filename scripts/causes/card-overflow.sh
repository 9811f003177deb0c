cause "The NIC's own buffer overflows" certain sensor-only stage=card order=1320
signs=(rx_missed_errors rx_discards_phy)
reported_by=drops.nic-overflow

detect() { ! was_found cloud-quota && port_loses_most_in card && unmet "$share overflowed the NIC's own buffer, by ${LOSS[by]}"; }

remedy() {
  local doubt=''
  [[ ${PORT[driver_known]-} == yes ]] || doubt=' Some NICs also count a full ring here: try more queues or a larger ring.'
  caused_by hardware.pcie-link bios.aspm nic.queues
  advise "The NIC could not move packets to memory fast enough. Check the speed and width of its link ('lspci -vv -s ${PORT[pci]-ADDRESS}') and turn ASPM off.$doubt"
}
