title='Frames are longer than the MTU'
signs=(rx_oversize rx_long_length_errors)
reported_by=drops.nic-errors
order=1210
stage=card
certainty=certain
only_on=sensor

detect() { loses oversize frames && unmet "$share were too long for an MTU of ${PORT[mtu]-?}, by ${LOSS[by]}"; }

remedy() {
  caused_by nic.mtu
  advise "Raise the MTU of $subject to the largest on the mirrored network, and then restart Suricata."
}
