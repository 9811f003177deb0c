# The words of a scenario. Scenarios run on the host and reach the sensor through `sensor`.
source "$(dirname "${BASH_SOURCE[0]}")/common.bash"
source "$LAB/audit.bash"
source "$LAB/tuning.bash"

SURICATA_YAML=/etc/suricata/suricata.yaml
SURICATA_LOGS=/var/log/suricata
# The default timer spins, which starves the other emulated CPUs.
TCPREPLAY=(tcpreplay --quiet --no-flow-stats --timer=nano --preload-pcap)

# sensor COMMAND...: run it as root in /opt/suritune. With no command, run the script on standard input.
sensor() { "$LAB/vm" run "$@"; }

# Throw the sensor away and take a pristine stock one, which is quicker than undoing changes.
reset_sensor() { "$LAB/vm" up "$LAB_IMAGE"; }

reboot_sensor() {
  "$LAB/vm" reboot
  wait_for_capture
}

# keep FILE...: copy files of the sensor into the scenario's results.
keep() {
  local file
  for file; do sensor cat "$file" >"$LAB_RESULTS/${file##*/}"; done
}

# note TEXT: show a line in the report of a test that passes too.
note() { echo "#   $*" >&3; }

# expect FOUND OPERATOR WANTED: `test`, which says what it found when it fails.
expect() {
  test "$@" || {
    echo "expected: '$1' $2 '$3'"
    return 1
  }
}

## Suricata

stop_suricata() { sensor systemctl stop suricata; }

# Start or restart Suricata with empty logs, and wait until it captures.
start_suricata() {
  sensor <<<"systemctl stop suricata; rm -f $SURICATA_LOGS/*.{log,json}; systemctl start suricata"
  wait_for_capture
}

is_capturing() {
  sensor <<<"pid=\$(systemctl show --property MainPID --value suricata)
    grep -qi \"^\\[\$pid .*engine started\" $SURICATA_LOGS/suricata.log"
}

wait_for_capture() {
  wait_until 120 is_capturing || {
    sensor tail -n 20 "$SURICATA_LOGS/suricata.log"
    return 1
  }
}

# start_in_container YAML [SURICATA OPTION]...: move cap0 into the network namespace `box`, and start a Suricata
# there with mounts and processes of its own. Its configuration, which ends with that line, cannot be seen from outside.
start_in_container() {
  sensor <<END
ip netns add box
ip link set dev cap0 netns box
ip -netns box link set dev cap0 up
ip netns exec box unshare --mount --pid --fork --mount-proc bash -ec '
  for folder in /srv /run $SURICATA_LOGS; do mount -t tmpfs none \$folder; done
  install -d -o nobody /run/suricata
  { cat $SURICATA_YAML; echo "$1"; } >/srv/inside.yaml
  exec suricata --af-packet -c /srv/inside.yaml ${*:2}' &>/tmp/container.log &
END
  wait_until 120 sensor grep -qi 'engine started' /tmp/container.log
}

# Put the YAML on standard input into suricata.yaml, in place of the top-level sections that it has.
# A dotted key, such as `stats.interval: 1`, changes that value alone.
configure_suricata() {
  local new=$BATS_FILE_TMPDIR/new.yaml kept=$BATS_FILE_TMPDIR/kept.yaml
  cat >"$new"
  sensor cat "$SURICATA_YAML" | awk -F : '
    NR == FNR { if (/^[a-z]/) replaced[$1]; next }
    /^[a-z]/ { skipping = $1 in replaced }
    !skipping' "$new" - >"$kept"
  cat "$kept" "$new" | sensor tee "$SURICATA_YAML" >/dev/null
}

# counter EXPRESSION: a jq expression over Suricata's counters, as of its last stats interval.
counter() { sensor suricatasc -c dump-counters | jq -e ".message | objects | $1"; }

counter_reached() {
  local value
  value=$(counter "$1") && ((value >= $2))
}

# wait_for_counter EXPRESSION LEAST
wait_for_counter() { wait_until 90 counter_reached "$@"; }

## Traffic

# plant [OPTION]...: make traffic with lab/traffic.py's options, and put it in the sensor's /tmp as
# both.pcap, to-server.pcap and to-client.pcap. Each call in a scenario takes the next seed.
plant() {
  local folder=$BATS_FILE_TMPDIR/traffic
  mkdir -p "$folder"
  echo >>"$folder/seeds"
  "$CHECKOUT/.venv/bin/python" "$LAB/traffic.py" --seed "$(wc -l <"$folder/seeds")" \
    --pcap "$folder/both.pcap" --manifest "$folder/manifest.json" \
    --to-server-pcap "$folder/to-server.pcap" --to-client-pcap "$folder/to-client.pcap" "$@"
  tar -C "$folder" -c {both,to-server,to-client}.pcap | sensor tar -C /tmp -xm
}

# planted FIELD: a figure of the traffic last planted, such as alerts or packets.
planted() { jq -e ".$1" "$BATS_FILE_TMPDIR/traffic/manifest.json"; }

# replay PORT [TCPREPLAY OPTION]...: play the planted traffic. feed0 reaches cap0, and feed1 cap1.
replay() { sensor "${TCPREPLAY[@]}" -i "$@" /tmp/both.pcap; }

# replay_split [TCPREPLAY OPTION]...: play the clients into cap0 and the servers into cap1.
replay_split() { sensor "${TCPREPLAY[@]}" --dualfile -i feed0 -I feed1 "$@" /tmp/to-{server,client}.pcap; }

# start_traffic PORT [PLANT OPTION]...: play new flows in the background, for two minutes or until
# stop_traffic. PORT may be `split`, as for replay_split. PPS is the rate, BURST the packets sent at a time,
# and FEED_CPU the CPU that sends them.
start_traffic() {
  local pps=${PPS:-150} source=(-i "$1" /tmp/both.pcap)
  [[ $1 != split ]] || source=(--dualfile -i feed0 -I feed1 /tmp/to-{server,client}.pcap)
  stop_traffic
  plant --flows $((pps * 16)) "${@:2}"
  # CPU 1 keeps house in every scenario.
  sensor <<<"taskset -c ${FEED_CPU:-1} ${TCPREPLAY[*]} --pps $pps --pps-multi ${BURST:-1} ${source[*]} &>/tmp/traffic.log &
    echo \$! >/run/traffic.pid"
}

# shellcheck disable=SC2016 # the sensor expands it
stop_traffic() {
  sensor <<<'[[ -e /run/traffic.pid ]] || exit 0; kill "$(</run/traffic.pid)" || true; rm /run/traffic.pid'
}

# expect_every_alert PORT [PLANT OPTION]...: play 100 flows to a Suricata that has raised no alert yet.
expect_every_alert() {
  plant --flows 100 "${@:2}"
  replay "$1" --pps 400
  wait_for_alerts "$(planted alerts)"
}

# wait_for_link PORT...: a change of queues or rings takes a link down for a moment.
wait_for_link() {
  local port
  for port; do wait_until 30 sensor grep -qx up "/sys/class/net/$port/operstate" || return; done
}

# The number of alerts since Suricata's logs were emptied.
alerts() { sensor wc -l "$SURICATA_LOGS/fast.log" | cut -d ' ' -f 1; }

alerts_reached() { (($(alerts) >= $1)); }

# wait_for_alerts [COUNT]: wait for exactly that many alerts; by default, those planted.
wait_for_alerts() {
  local owed=${1:-$(planted alerts)}
  wait_until 60 alerts_reached "$owed" || true
  expect "$(alerts)" -eq "$owed"
}

# wait_for_packets [COUNT]: wait until Suricata has inspected or dropped that many TCP and UDP packets;
# by default, those planted. After that, a missing alert is not merely late.
wait_for_packets() {
  wait_for_counter '.decoder.tcp + .decoder.udp + .capture.kernel_drops' "${1:-$(planted packets)}"
}
