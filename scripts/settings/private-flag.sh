# A driver's private flags (on, off).
setting private-flag 41 link-reset port volatile profile

private_flag_describe() { by_command ethtool --set-priv-flags "$@"; }

# The only flag that a plan sets is the one that lets Flow Director override the hash.
private_flag_limit() { limit='hash'; }

private_flag_read() {
  query_ethtool flags --show-priv-flags "$1" || return
  switches_from_ethtool flags "${!asked[@]}"
  ((${#now[@]} == 2 * ${#asked[@]})) || lacking=yes
}
