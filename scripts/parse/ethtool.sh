# What ethtool says of a port, by group. The same keys are facts of PORT.
#   driver    -i    driver, driver_version, firmware, pci
#   link            speed (Mbit/s), duplex, carrier
#   offloads  -k    offloads (yes); offloads_on, offloads_off, offloads_fixed: names as -K takes them
#   channels  -l    channels_combined, channels_rx, and each with _max
#   ring      -g    ring, ring_max
#   coalesce  -c    coalesce_usecs, coalesce_adaptive (on, off; absent where the driver has no such flag)
#   pause     -a    pause (yes); pause_autoneg, pause_rx, pause_tx, pause_rx_negotiated, pause_tx_negotiated
#   rss       -x    rss (yes); rss_rings, rss_table (a queue for each slot), rss_key, rss_function, rss_transform,
#                   rss_tableless (yes)
#   fields    -n PORT rx-flow-hash TYPE    fields (yes); fields_tcp4, ...: letters as -N takes them
#   rules     -n    rules (yes: as many as it says are listed); rules_steering, rules_dropping: their numbers
#   flags     --show-priv-flags    flags (yes); flags_on, flags_off
# `unsupported` names the group where the driver has no such thing, and `problem` is any other error.

declare -gA ETHTOOL=()

# read_ethtool GROUP FILE: fills ETHTOOL from one output. FILE.error may hold its standard error.
read_ethtool() {
  local file=$2 rows key value
  [[ $file == /* ]] || file=$PWD/$file
  ETHTOOL=()
  rows=$(SNAPSHOT='' ETHTOOL_FILE=$file awk -v ethtool_group="$1" -f "$SCRIPTS/parse/common.awk" -f "$SCRIPTS/parse/ethtool.awk") ||
    die "cannot read ethtool's output: awk failed"
  while read -r key value; do [[ -z $key ]] || ETHTOOL[$key]=${value//[[:cntrl:]]/?}; done <<<"$rows"
}
