# Pause frames. Keys: autoneg, rx, tx (on, off).
import facts/drivers
setting pause 60 link-reset port volatile settles whole

pause_describe() {
  local renegotiate known
  by_command ethtool -A "$@"
  # A port may refuse only the change of negotiation. A printed fix leaves that out where its driver is known to.
  fact known PORT "$1" driver_known
  [[ $2 != autoneg || $# == 3 || $known == yes && -z ${performing-} ]] || by_fallback ethtool -A "$1" "${@:4}"
  [[ $* == *' rx off'* ]] && driver_fact renegotiate "$1" pause_needs_renegotiation || return 0
  by_command ethtool -r "$1"
}

# Pause frames hide loss, but no profile depends on them.
pause_is_dispensable() { true; }

pause_read() {
  query_ethtool pause -a "$1" || return
  from_ethtool autoneg pause_autoneg rx pause_rx tx pause_tx
  # With autonegotiation put back, Intel's drivers show what the two ends agree on, not what was asked for.
  [[ -z ${undoing-} || -z ${written-} || $2$3 != autonegon || ${ETHTOOL[pause_autoneg]-} != on ]] || now=("${@:2}")
}
