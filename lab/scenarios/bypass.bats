#!/usr/bin/env bats
# Encrypted flows are bypassed through the XDP filter of Suricata's package, and an attack late in a cleartext flow
# is still found. The audit sees each way in which that can fail, and a revert takes it all away.
#
# images: suricata8
# ci: no
# deadline: 1200

load ../apply

FILTERS=/usr/lib/suricata/ebpf
IDS=(suricata.{bypass,encrypted-bypass,xdp})

# plant_long_flows BYTES EACH: tagged, as /tmp/both.pcap. The rules for them are /tmp/long.rules.
plant_long_flows() {
  local pcap=$BATS_FILE_TMPDIR/long.pcap
  "$CHECKOUT/.venv/bin/python" "$LAB/long_flows.py" "$pcap" "$1" --each "$2" --vlan 7 --seed "$BATS_TEST_NUMBER"
  sensor tee /tmp/both.pcap <"$pcap" >/dev/null
}

attached() { sensor ip -oneline link show dev cap0 | grep -oE ' xdp(generic)? ' | xargs; }

@test "a bypass that is only in the file, and another program in the filter's place, are reported" {
  plant_long_flows 1000 1
  sensor tee /etc/suricata/long.rules <"$BATS_FILE_TMPDIR/long.pcap.rules"
  # A bypassed flow ends, and is counted, soon. The emulated CPUs need a large ring.
  configure_suricata <<'END'
af-packet:
  - interface: cap0
    cluster-id: 99
    threads: 1
    ring-size: 8000
rule-files: [/etc/suricata/long.rules]
stats.interval: 1
stream.reassembly.depth: 128kb
flow-timeouts.tcp: {bypassed: 12, emergency-bypassed: 2}
flow-timeouts.udp: {bypassed: 12, emergency-bypassed: 2}
END
  sensor <<<"ethtool -L cap0 combined 1; cp $SURICATA_YAML /tmp/start.yaml"
  start_suricata
  wait_for_link cap0
  plant --flows 60 --protocols tls
  replay feed0 --pps 400
  wait_for_counter .app_layer.flow.tls 60
  configure_suricata <<END
af-packet.0.xdp-filter-file: $FILTERS/xdp_filter.bpf
app-layer.protocols.tls.encryption-handling: bypass
stream.bypass: yes
END
  sensor ip link set dev cap0 xdpgeneric object "$FILTERS/xdp_lb.bpf" section xdp
  audit not-in-force --window 1
  sensor <<<"ip link set dev cap0 xdpgeneric off; cp -p /tmp/start.yaml $SURICATA_YAML"
  expect_verdict warn "${IDS[@]}"
  expect_found suricata.encrypted-bypass 'no packet in 60 TLS flows'
  expect_found suricata.xdp 'was not loaded by this Suricata'
}

@test "apply attaches the filter, and a quiet sensor raises no alarm" {
  transcript apply suritune apply --only suricata.encrypted-bypass,suricata.xdp "${UNASKED[@]}"
  expect "$(attached)" = xdp
  audit quiet --window 1
  expect_verdict pass "${IDS[@]}"
  expect_found suricata.xdp 'no flow has been added to the filter yet'
}

@test "encrypted flows stay out of the ring, every alert fires, and nothing counts as lost" {
  plant_long_flows 300000 2
  wait_for_link cap0
  replay feed0 --pps 150
  wait_for_alerts 5
  wait_for_counter .flow.end.state.capture_bypassed 4
  audit bypassing --window 1
  note "sent $(<"$BATS_FILE_TMPDIR/long.pcap.json"); $(counter '[.capture.kernel_packets, .flow_bypassed] | tojson')"
  expect_verdict pass "${IDS[@]}"
  expect_found suricata.xdp '4 flows were added to the filter'
  expect "$(counter .flow_bypassed.pkts)" -gt "$(jq '(.tls + .quic) / 2 | floor' "$BATS_FILE_TMPDIR/long.pcap.json")"
  expect "$(counter .capture.kernel_drops)" -eq 0
}

@test "a full table, and flows that the filter misses as the card strips their tags, are reported" {
  # The size of the tables is the length of an array of ints, 32768, among the filter's BTF types.
  sensor perl -0777 -pi -e 's/\x02\0\0\0\x04\0\0\0\K\0\x80/\x08\0/ or die' "$FILTERS/xdp_filter.bpf"
  sensor ethtool -K cap0 rxvlan on
  start_suricata
  wait_for_link cap0
  plant_long_flows 40000 3
  replay feed0 --pps 400
  wait_for_alerts 7
  wait_for_counter '.flow.end.state | .capture_bypassed + .local_bypassed' 4
  audit full --window 1
  expect_verdict warn suricata.xdp
  expect_found suricata.xdp 'of at most 4, and 2 of 6 bypassed flows did not fit'
  expect_found suricata.xdp 'still reached the workers'
}

@test "a Suricata that is killed leaves its filter, and revert takes that away with the rest" {
  sensor <<<'systemctl kill --signal KILL suricata; systemctl stop suricata'
  expect "$(attached)" = xdp
  transcript revert "${REVERT[@]}"
  expect "$(attached)" = ''
  sensor cmp /tmp/start.yaml "$SURICATA_YAML"
  expect "$(sensor find /etc/suricata -name '*suritune*')" = ''
  sensor ethtool -k cap0 | grep 'rx-vlan-offload: on'
}
