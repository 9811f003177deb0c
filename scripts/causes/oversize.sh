cause 'Frames are longer than the MTU' certain sensor-only stage=card order=1210
signs=(rx_oversize rx_long_length_errors)
reported_by=drops.nic-errors

detect() { loses oversize frames && unmet "$share were too long for an MTU of ${PORT[mtu]-?}, by ${LOSS[by]}"; }

remedy() {
  caused_by nic.mtu
  advise "Raise the MTU of $subject to the largest on the mirrored network, and then restart Suricata."
}
