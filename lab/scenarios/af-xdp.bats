#!/usr/bin/env bats
# AF_XDP: a faulty sensor is audited, tuned and reverted. Then a stock sensor is moved to AF_XDP, and back.
#
# images: suricata8
# ci: no
# deadline: 1500

load ../apply

IDS=(afxdp.{threads,mode,busy-poll,mtu})

# Sets `fired` to the alerts of 100 flows that were all sent.
play_flows() {
  local before
  wait_for_link cap0
  before=$(alerts)
  plant --flows 100
  replay feed0 --pps 150
  wait_until "$1" alerts_reached $((before + $(planted alerts))) || true
  fired=$(($(alerts) - before))
  note "$fired of $(planted alerts) alerts"
}

@test "a faulty sensor misses alerts with no drops, and the audit names each fault" {
  configure_suricata <<'END'
af-xdp:
  - interface: cap0
    threads: 1
    force-xdp-mode: skb
stats.interval: 2
END
  capture_with --af-xdp
  sensor <<<'ethtool -L cap0 combined 2; ip link set dev cap0 mtu 4000'
  start_suricata
  play_flows 10
  expect "$fired" -lt 60
  expect "$(counter .capture.kernel_drops)" -eq 0
  audit faulty --window 1
  expect_verdict fail afxdp.{threads,mtu} nic.rss-key
  expect_verdict warn afxdp.{mode,busy-poll}
  expect_verdict n/a suricata.{ring,cluster-type,threads} dpdk.driver
  expect_found afxdp.threads 'no worker reads RX queue 1'
}

@test "after the printed advice and apply, every alert fires and the audit has no failure" {
  sensor ip link set dev cap0 mtu 1500
  start_suricata
  save_state start
  transcript apply suritune apply --profile basic "${UNASKED[@]}"
  play_flows 60
  expect "$fired" -eq "$(planted alerts)"
  audit_with_all_ports_fed applied
  expect_no_failure
  expect_verdict pass "${IDS[@]}" nic.{rss-key,queues,silent} suricata.drift
  expect_found afxdp.mode 'XDP runs in the driver'
}

@test "revert restores the faulty sensor" {
  transcript revert "${REVERT[@]}"
  wait_for_link cap0
  expect_state start
}

@test "apply --capture moves a stock sensor to AF_XDP, with pinned workers that poll" {
  reset_sensor 3>&-
  sensor ethtool -L cap0 combined 2
  save_state start
  transcript switch suritune apply --capture af-xdp --profile symmetric-rss --reserve 4-5 "${UNASKED[@]}"
  play_flows 60
  expect "$fired" -eq "$(planted alerts)"
  audit_with_all_ports_fed switched
  expect_profile symmetric-rss
  expect_no_failure
  expect_verdict pass "${IDS[@]}" nic.irq-affinity suricata.{affinity,drift}
  expect_found afxdp.busy-poll 'interrupts are deferred'
  expect "$("$SURITUNE" drops --from "$(last_snapshot)" --format json | jq -c '[.capture_method, ([.workers[].busy_percent] | unique)]')" = '["af-xdp",[null]]'
}

@test "revert brings AF_PACKET back, and every alert still fires" {
  transcript switch-back "${REVERT[@]}"
  wait_for_link cap0
  expect_state start
  expect "$(sensor cat /sys/class/net/cap0/{gro_flush_timeout,napi_defer_hard_irqs} | xargs)" = '0 0'
  sensor pgrep -af -- '--af-packet'
}
