# Offloads, by ethtool's short names or the kernel's (on, off).
setting offload 40 link-reset port volatile lost-in-restart

# Each of these short names stands for several features. Turning it on again would turn on all of them.
declare -gA OFFLOAD_GROUPS=([tx]='tx-checksum-*' [sg]='tx-scatter-gather*' [tso]='tx-tcp*-segmentation')

offload_describe() {
  local pairs=("${@:2}")
  [[ -z ${performing-} || ${pairs[*]} == *vlan* ]] || keep_vlan_stripping_off
  by_command ethtool -K "$1" "${pairs[@]}"
}

# Adds to `pairs`. bnxt_en strips both kinds of VLAN tag or neither. Where someone has turned off just one, each
# later change of any offload toggles both (bnxt_fix_features), until one asks for both to be off.
keep_vlan_stripping_off() {
  local name
  for name in rxvlan rx-vlan-stag-hw-parse; do
    has "$name" "${ETHTOOL[offloads_off]-}" && ! has "$name" "${ETHTOOL[offloads_fixed]-}" || return 0
  done
  pairs+=(rxvlan off rx-vlan-stag-hw-parse off)
}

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
