#!/usr/bin/env bats
# DPDK on the emulated igb NIC, through vfio-pci and an emulated IOMMU: from a Suricata that cannot start to one that
# finds every alert, and back. Then the faults that only traffic or a second port can show.
#
# images: suricata8
# machine: iommu
# ci: no
# deadline: 1500

load ../apply

NIC=0000:81:00.0
PEER=0000:a1:00.0
STATE_PORTS=(cap1)

# dpdk_yaml WORKER-CPUS ENTRY...
dpdk_yaml() {
  printf '%s\n' 'stats.interval: 2' dpdk: '  eal-params:' '    proc-type: primary' '    no-telemetry:' '  interfaces:'
  printf '    - {%s}\n' "${@:2}"
  affinity_yaml 0-1 "$1"
}

reserve_pages() { sensor <<<"echo $2 >/sys/devices/system/node/node$1/hugepages/hugepages-2048kB/nr_hugepages"; }

# The NIC has no interface that would show its link, and drops what arrives before that is up.
counts_packets() {
  sensor "${TCPREPLAY[@]}" -i feed0 --pps 100 /tmp/to-server.pcap >/dev/null
  counter_reached .decoder.pkts 1
}

wait_for_port() {
  plant --flows 20 --protocols dns
  wait_until 60 counts_packets
}

@test "apply prints the binding command, and leaves the NIC with the kernel" {
  transcript refusal suritune apply --capture dpdk "${UNASKED[@]}" || true
  expect "$status" -eq 2
  [[ $output == *"driverctl set-override $NIC vfio-pci"* ]]
  sensor test -e /sys/class/net/cap0
}

@test "without huge pages Suricata does not start, and diagnose says why" {
  stop_suricata
  sensor <<<"ip link set dev cap0 down; driverctl --nosave set-override $NIC vfio-pci"
  dpdk_yaml 2-3 "interface: '$NIC', threads: 2, promisc: false, rx-descriptors: 512, tx-descriptors: 16, mempool-size: 1080" |
    configure_suricata
  capture_with --dpdk
  sensor <<<"rm $SURICATA_LOGS/suricata.log; systemctl start suricata || systemctl stop suricata"
  transcript diagnose suritune diagnose "$SURICATA_LOGS/suricata.log" || true
  [[ $output == *'1. DPDK has too few huge pages'* ]]
}

@test "a faulty sensor raises no alert, and the audit names each fault" {
  reserve_pages 0 12
  start_suricata
  plant --flows 30
  replay feed0 --pps 150
  audit faulty --window 1
  expect "$(alerts)" -eq 0
  expect_verdict fail dpdk.{promisc,mempool}
  expect_verdict warn dpdk.{driver,hugepages}
  expect_verdict n/a nic.{rss-key,pause,fanout-hash} suricata.ring drops.softnet afxdp.threads
}

@test "after the printed binding and apply, every alert fires and the audit has no failure" {
  sensor <<<"systemctl stop suricata; $(query '.results[] | select(.id == "dpdk.driver").advice[0]' | cut -d "'" -f 2)"
  start_suricata
  save_state start
  transcript apply suritune apply "${UNASKED[@]}"
  wait_for_port
  plant --flows 100
  replay feed0 --pps 150
  wait_for_alerts
  # drops.capture needs 1,000 packets in the window to pass.
  PPS=200 audit_under_traffic applied feed0 --protocols http
  expect_profile symmetric-rss
  expect_no_failure
  expect_verdict pass dpdk.{driver,hugepages,threads,mempool,rss,promisc,mtu} suricata.{affinity,drift,memory} drops.capture
  sensor grep -q 'no-telemetry: ""' /etc/suricata/suritune.yaml
}

@test "memory counts the huge pages, and drops does not take a polling worker for a saturated one" {
  local mapped counted
  mapped=$(sensor <<<"grep HugetlbPages /proc/\$(pidof suricata)/status" | awk '{ print $2 * 1024 }')
  counted=$("$SURITUNE" memory --from "$(last_snapshot)" --format json | jq .rings_bytes)
  note "the mempools were counted as $counted bytes, and Suricata maps $mapped bytes of huge pages"
  expect "$counted" -le "$mapped"
  expect $((mapped - counted)) -le $((32 << 20))
  expect "$("$SURITUNE" drops --from "$(last_snapshot)" --format json | jq -c '[.capture_method, .causes, ([.workers[].busy_percent] | unique)]')" = '["dpdk",[],[null]]'
}

# QEMU's igb counts a long frame in a register that DPDK does not add to ierrors, so only the setting can be wrong.
@test "traffic between two addresses reaches one worker, and an MTU that DPDK refuses is found" {
  plant --flows 1500 --protocols http --ipv6 0
  sensor <<<"tcprewrite --pnat 0.0.0.0/0:192.0.2.1/32 -i /tmp/both.pcap -o /tmp/pair.pcap 2>/dev/null
    sed -i.before 's/^      promisc:/      mtu: 20000\\n&/' /etc/suricata/suritune.yaml
    taskset -c 1 ${TCPREPLAY[*]} --pps 100 -i feed0 /tmp/pair.pcap &>/dev/null & echo \$! >/run/traffic.pid"
  sleep 3
  audit one-pair --window 8
  stop_traffic
  sensor <<<'cat /etc/suricata/suritune.yaml.before >/etc/suricata/suritune.yaml; rm /etc/suricata/suritune.yaml.before'
  expect_verdict fail dpdk.mtu
  expect_verdict warn dpdk.rss
}

@test "revert restores the faulty sensor and its huge pages" {
  transcript revert "${REVERT[@]}"
  expect_state start
  expect "$(sensor cat /sys/devices/system/node/node0/hugepages/hugepages-2048kB/nr_hugepages)" -eq 12
}

@test "a tap pair that splits its flows is found and fixed, as is a file with too many workers" {
  local entry='threads: 1, copy-mode: tap, rx-descriptors: 512, tx-descriptors: 512, mempool-size: 2047'
  stop_suricata
  sensor <<<"ip link set dev cap1 down; driverctl set-override $PEER vfio-pci"
  reserve_pages 1 12
  dpdk_yaml '2", "8' "interface: '$NIC', copy-iface: '$PEER', $entry" "interface: '$PEER', copy-iface: '$NIC', $entry" | configure_suricata
  start_suricata
  sensor sed -i 's/threads: 1, copy/threads: 3, copy/' "$SURICATA_YAML"
  audit pair --window 1
  expect_verdict fail dpdk.{inline,threads}
  expect_found dpdk.inline 'livedev.use-for-tracking is on'
  transcript pair suritune apply --only dpdk.inline,dpdk.threads --yes --allow restart,inline-outage --window 1
  audit pair-applied --window 1
  expect_verdict pass dpdk.{inline,threads}
}
