# A card's way from stock to tuned and back, on the machine of machine-drivers.json.
source "$(dirname "${BASH_SOURCE[0]}")/apply.bash"

declare -gA PORT_OF=(['virtio-rss']=cap0 [vmxnet3]=cap1 [e1000e]=cap2 ['virtio-plain']=cap3)

# The image names only two cards and their traffic ports.
name_further_ports() {
  sensor <<'END'
for port in cap2=01:02 feed2=02:02 cap3=01:03 feed3=02:03; do
  [[ ! -e /sys/class/net/${port%=*} ]] || continue
  old=$(grep -lx "52:54:00:00:${port#*=}" /sys/class/net/*/address)
  old=${old%/address}
  ip link set dev "${old##*/}" name "${port%=*}"
done
END
  wait_for_link cap2 cap3
}

# capture_on CARD...: as packaged, but on these cards. Sets PORTS, and saves the state as `start`.
capture_on() {
  local card port
  PORTS=()
  for card; do PORTS+=("${PORT_OF[$card]}"); done
  STATE_PORTS=("${PORTS[@]}")
  for port in "${PORTS[@]}"; do
    echo "  - {interface: $port, cluster-id: 9${port#cap}, cluster-type: cluster_flow, threads: 2, defrag: yes}"
  done | cat <(echo af-packet:) - | configure_suricata
  start_suricata
  save_state start
}

# apply_to_cards NAME [APPLY OPTION]...
apply_to_cards() { transcript "$1" suritune apply --rate 10G "${UNASKED[@]}" "${@:2}"; }

# queue_counts PORT: a figure for each receive queue, which grows as it receives. virtio_net and e1000e show no
# packets by queue, so theirs is the interrupts. vmxnet3's queues share theirs with transmitting.
queue_counts() {
  if [[ $1 == "${PORT_OF[vmxnet3]}" ]]; then
    sensor ethtool -S "$1" | awk '/ucast pkts rx/ { print $NF }'
  else
    sensor <<<"cd -P /sys/class/net/$1/device; grep -E \" (\${PWD##*/}-input[.]|$1-rx-)[0-9]+$\" /proc/interrupts" |
      awk '{ sum = 0; for (i = 2; $i ~ /^[0-9]+$/; i++) sum += $i; print sum }'
  fi
}

# every_alert_fires QUEUES...: on each port in turn, and that many of its queues receive the traffic.
every_alert_fires() {
  local port before receiving owed
  wait_for_capture
  wait_for_link "${PORTS[@]}"
  owed=$(alerts)
  for port in "${PORTS[@]}"; do
    before=$(queue_counts "$port")
    plant --flows 60
    replay "${port/cap/feed}" --pps 100
    wait_for_alerts $((owed += $(planted alerts)))
    receiving=$(paste <(echo "$before") <(queue_counts "$port") | awk '$2 > $1 { print NR - 1 }' | xargs)
    note "$port: $(planted alerts) alerts, through the queues $receiving"
    expect "$(wc -w <<<"$receiving")" -eq "$1"
    shift
  done
}

# expect_tuned NAME PROFILE
expect_tuned() {
  audit_with_all_ports_fed "$1" --flows 2000
  expect_profile "$2"
  expect_no_failure
}

# expect_nothing_to_change NAME [APPLY OPTION]...
expect_nothing_to_change() {
  apply_to_cards "$1-again" "${@:2}"
  [[ $output == *'Nothing to change.' ]]
}

# revert_to_start NAME
revert_to_start() {
  transcript "$1-revert" "${REVERT[@]}"
  wait_for_capture
  wait_for_link "${PORTS[@]}"
  expect_state start
}

# expect_refusal NAME PROFILE
expect_refusal() {
  apply_to_cards "$1-$2" --profile "$2" || true
  expect "$status" -eq 2
  [[ $output == *"$2 needs a symmetric RSS hash"* ]]
  expect_state start
}

# there_and_back NAME PROFILE QUEUES [APPLY OPTION]...: the profile that must result, and the queues that receive.
there_and_back() {
  apply_to_cards "$1" "${@:4}"
  [[ $2 != per-cpu ]] || wake_queues feed0
  every_alert_fires "$3"
  expect_tuned "$1" "$2"
  expect_nothing_to_change "$1" "${@:4}"
  revert_to_start "$1"
}

queues_in_table() {
  sensor ethtool -x "$1" | awk '/^ +[0-9]+: / { for (i = 2; i <= NF; i++) count += !seen[$i]++ } END { print count }'
}

table_names_one_queue() { (($(queues_in_table "$1") == 1)); }

reset_link() { sensor <<<"ip link set dev $1 down; ip link set dev $1 up"; }
