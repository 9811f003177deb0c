# Offloads, by ethtool's short names or the kernel's (on, off).
setting offload 40 link-reset port volatile lost-in-restart

# Each of these short names stands for several features. Turning it on again would turn on all of them.
declare -gA OFFLOAD_GROUPS=([tx]='tx-checksum-*' [sg]='tx-scatter-gather*' [tso]='tx-tcp*-segmentation')

offload_describe() { by_command ethtool -K "$@"; }

# Merging changes what Suricata sees, and the last two decide a packet's queue. The others only cost time.
offload_is_dispensable() { [[ " ${differing[*]} " != *\ @(gro|lro|rx-gro-hw|rxhash|ntuple)\ * ]]; }

offload_limit() { [[ " ${differing[*]} " != *\ @(rxhash|ntuple)\ * ]] || limit='hash'; }

offload_read() {
  local name feature names=() features=()
  query_ethtool offloads -k "$1" || return
  while shift && (($#)); do
    names+=("$1")
    shift
  done
  for name in "${names[@]}"; do
    for feature in ${OFFLOAD_GROUPS[$name]:+${ETHTOOL[offloads_on]-} ${ETHTOOL[offloads_off]-}}; do
      # shellcheck disable=SC2053 # a pattern
      [[ $feature != ${OFFLOAD_GROUPS[$name]} ]] || features+=("$feature")
    done
    # shellcheck disable=SC2053 # a pattern
    [[ ${#features[@]} != 0 && ${features[-1]} == ${OFFLOAD_GROUPS[$name]-} ]] || features+=("$name")
  done
  switches_from_ethtool offloads "${features[@]}"
  was=("${now[@]}") now=()
  switches_from_ethtool offloads "${names[@]}"
  ((${#now[@]} == 2 * ${#names[@]})) || lacking=yes
}

offload_left() {
  local group
  for group in "${!OFFLOAD_GROUPS[@]}"; do
    # shellcheck disable=SC2053 # a pattern
    [[ $1 != ${OFFLOAD_GROUPS[$group]} ]] || left=${asked[$group]-}
  done
}
