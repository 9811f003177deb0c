title='Frames arrive damaged'
signs=(rx_crc_errors)
reported_by=drops.nic-errors
order=1200
stage=card
certainty=certain
only_on=sensor

detect() { loses errors frames && unmet "$share arrived damaged, by ${LOSS[by]}"; }

remedy() {
  advise "Clean or replace the fibre, cable or optic of $subject ('ethtool -m $subject' shows the light that it receives), and check that speed and FEC match the other end."
}
