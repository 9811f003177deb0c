# Interrupt moderation. Keys: adaptive-rx (on, off), rx-usecs.
setting coalesce 70 link-reset port volatile whole all-or-none

# Some drivers refuse a delay while they choose it themselves. Others load their own when the mode changes, and
# ignore one in the same request. So the delay has a command of its own.
coalesce_describe() {
  local -A asked
  pairs_into asked "${@:2}"
  if [[ -z ${asked['adaptive-rx']-} || -z ${asked['rx-usecs']-} ]]; then
    by_command ethtool -C "$@"
  elif [[ ${asked['adaptive-rx']} == on ]]; then
    by_attempt ethtool -C "$1" adaptive-rx off rx-usecs "${asked['rx-usecs']}"
    by_command ethtool -C "$1" adaptive-rx on
  else
    # A step may hold a mode that is off already, which an older ethtool calls an error.
    if [[ -n ${performing-} ]]; then by_attempt ethtool -C "$1" adaptive-rx off; else by_command ethtool -C "$1" adaptive-rx off; fi
    by_command ethtool -C "$1" rx-usecs "${asked['rx-usecs']}"
  fi
}

coalesce_read() {
  query_ethtool coalesce -c "$1" || return
  # An adaptive driver may show the delay of the moment.
  if [[ ${asked['adaptive-rx']-} == on && ${ETHTOOL[coalesce_adaptive]-} == on ]]; then
    ETHTOOL[coalesce_usecs]=${asked['rx-usecs']-}
  fi
  from_ethtool adaptive-rx coalesce_adaptive rx-usecs coalesce_usecs
}
