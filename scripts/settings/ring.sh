# The descriptor ring. Key: rx.
setting ring 50 link-reset port volatile

# vmxnet3 with jumbo frames rounds to 96.
LARGEST_RING_STEP=128

ring_describe() { by_command ethtool -G "$@"; }

ring_read() {
  query_ethtool ring -g "$1" && from_ethtool rx ring || return
  was=("${now[@]}")
  [[ -n ${undoing-} ]] || ! ring_stands_for rx "${now[1]-}" "$3" || now=(rx "$3")
}

# Drivers round a size to a step of their own.
ring_stands_for() {
  [[ $2/$3 == +([0-9])/+([0-9]) ]] || return 1
  local apart=$((10#$2 > 10#$3 ? 10#$2 - 10#$3 : 10#$3 - 10#$2))
  ((8 * apart <= 10#$3 && apart < LARGEST_RING_STEP))
}
