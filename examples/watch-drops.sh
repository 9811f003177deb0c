#!/usr/bin/env bash
# Print each counter of lost packets that grows: the NIC's, the kernel's backlog and Suricata's ring.
#
#   sudo IFACE=eth1 ./watch-drops.sh
#
# Cost: none; it only reads. Exit status: 0 packets arrived and none was seen lost, 1 otherwise.
# Checks: drops.nic-overflow, drops.softnet, drops.capture
IFACE=${IFACE:-}        # the capture interface
INTERVAL=${INTERVAL:-2} # seconds between readings
COUNT=${COUNT:-10}      # intervals to watch
SOCKET=${SOCKET:-}      # Suricata's command socket, where it is not the default one

set -euo pipefail
shopt -s nullglob
export LC_ALL=C

die() { echo "${0##*/}: $*" >&2 && exit 1; }

# What drivers call a packet that found no room. Two counters can count the same packet, so none are added up.
LOSS='drop|discard|missed|no_dma|no_buffers|no_memory|out_of_buffer|OOB|(pps|bw_in)_allowance'

suricata_drops() {
  timeout 5 suricatasc -c "iface-stat $IFACE" ${SOCKET:+"$SOCKET"} 2>/dev/null | grep -Eo '"drop": *[0-9]+' | tr -dc 0-9
}

# Prints "COUNT NAME" lines.
counters() {
  local drops dropped backlog=0 port=/sys/class/net/$IFACE
  echo "$(<"$port/statistics/rx_packets") packets"
  # Some drivers use one name for every queue.
  { ethtool -S "$IFACE" 2>/dev/null || true; } | awk -F ': ' -v loss="$LOSS" '{ count = $NF; sub(/^ +/, ""); sub(/: [0-9]+$/, "") }
    $0 ~ loss && !/tx|xdp/ { sum[$0] += count } END { for (name in sum) printf "%.0f card: %s\n", sum[name], name }'
  # ena counts a full ring only here. Other drivers add packets that no protocol wanted.
  [[ $(readlink "$port/device/driver") != */ena ]] || echo "$(<"$port/statistics/rx_dropped") card: rx_dropped"
  while read -r _ dropped _; do backlog=$((backlog + 16#$dropped)); done </proc/net/softnet_stat
  echo "$backlog kernel: backlog of any port"
  if drops=$(suricata_drops); then echo "$drops Suricata: capture ring"; fi
}

[[ $IFACE =~ ^[[:alnum:]_][[:alnum:]_.+-]*$ && -d /sys/class/net/$IFACE ]] || die "set IFACE to an interface, not '$IFACE'"
[[ "$INTERVAL $COUNT" =~ ^[1-9][0-9]*\ [1-9][0-9]*$ ]] || die 'INTERVAL and COUNT are whole numbers, from 1'
hash ethtool

declare -A last=()
while read -r count name; do last[$name]=$count; done < <(counters)
unseen=
[[ -n ${last['Suricata: capture ring']-} ]] || unseen="; Suricata did not answer for $IFACE, so its ring was not watched"
[[ ${!last[*]} == *'card: '* ]] || unseen+='; the NIC shows no counter of loss'
echo "Watching $IFACE for $((INTERVAL * COUNT)) seconds$unseen."

arrived=0 losing=0
for ((reading = 0; reading < COUNT; reading++)); do
  sleep "$INTERVAL"
  packets=0 lost=
  while read -r count name; do
    growth=$((count - ${last[$name]-$count})) last[$name]=$count
    ((growth > 0)) || continue
    if [[ $name == packets ]]; then packets=$growth; else lost+="  [$name +$growth]"; fi
  done < <(counters)
  printf '%(%T)T %10d packets%s\n' -1 "$packets" "$lost"
  arrived=$((arrived + packets))
  [[ -z $lost ]] || losing=$((losing + 1))
done

# Verify
((losing == 0)) || die "packets were lost in $losing of $COUNT intervals"
((arrived > 0)) || die "no packet arrived on $IFACE, so this says nothing about loss"
echo "Verified: $arrived packets arrived, and no counter of loss grew$unseen."
