# Traffic in a scenario: plant it, play it and wait for its alerts.

# The default timer spins, which starves the other emulated CPUs.
TCPREPLAY=(tcpreplay --quiet --no-flow-stats --timer=nano --preload-pcap)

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

# wake_queues PORT: an interrupt moves only once it has fired, and cluster_cpu would misplace that packet. Real
# traffic fires them all before Suricata starts; the lab's links are silent. Questions with no answer raise no alert.
wake_queues() {
  plant --flows 60 --protocols dns
  sensor "${TCPREPLAY[@]}" -i "$1" --pps 200 /tmp/to-server.pcap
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
