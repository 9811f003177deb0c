cause 'Frames arrive damaged' certain sensor-only stage=card order=1200
signs=(rx_crc_errors)
reported_by=drops.nic-errors

detect() { loses errors frames && unmet "$share arrived damaged, by ${LOSS[by]}"; }

remedy() {
  advise "Clean or replace the fibre, cable or optic of $subject ('ethtool -m $subject' shows the light that it receives), and check that speed and FEC match the other end."
}
