# Pause frames. Keys: autoneg, rx, tx (on, off).
setting pause 60 link-reset port volatile settles whole

# Until it is reset, igb still offers pause frames, and obeys them again when the link next comes up.
pause_describe() {
  by_command ethtool -A "$@"
  [[ $* != *' rx off'* ]] || ! is_igb "$1" || by_command ethtool -r "$1"
}

is_igb() {
  local driver
  if [[ -n ${performing-} ]]; then
    [[ $NET/$1/device/driver -ef $ROOT/sys/bus/pci/drivers/igb ]]
  else
    fact driver PORT "$1" driver && [[ $driver == igb ]]
  fi
}

pause_read() {
  query_ethtool pause -a "$1" || return
  from_ethtool autoneg pause_autoneg rx pause_rx tx pause_tx
  # With autonegotiation put back, Intel's drivers show what the two ends agree on, not what was asked for.
  [[ -z ${undoing-} || -z ${written-} || $2$3 != autonegon || ${ETHTOOL[pause_autoneg]-} != on ]] || now=("${@:2}")
}
