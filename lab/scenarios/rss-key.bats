#!/usr/bin/env bats
# With several queues and the default RSS key, the two directions of a flow reach different workers.
# Alerts go missing although no packet is dropped. The audit's fix brings every one back.
#
# images: suricata8 suricata7
# ci: yes
# deadline: 700

load ../helpers

# Play 300 flows as fast as the port takes them, and leave the number of alerts in $found.
play_burst() {
  wait_for_link cap0
  plant --flows 300 --protocols http
  replay feed0 --topspeed
  wait_for_packets
  found=$(alerts)
  note "$found of $(planted alerts) alerts"
  expect "$(counter .capture.kernel_drops)" -eq 0
}

@test "with four queues and the default key, nothing is dropped, yet alerts go missing" {
  sensor <<<'ethtool -L cap0 combined 4; ethtool -G cap0 rx 2048'
  capture_yaml cap0 cluster_qm 4 | configure_suricata
  start_suricata
  play_burst
  expect "$found" -lt 300
}

@test "the audit fails nic.rss-key, and traces the fanout's failure to it" {
  PPS=200 audit_under_traffic default-key feed0
  expect_verdict fail nic.rss-key suricata.cluster-type
  expect_verdict pass drops.capture
  expect "$(query '.results[] | select(.id == "suricata.cluster-type") | .caused_by')" = nic.rss-key
}

@test "suritune drops ranks the hash first" {
  run "$SURITUNE" drops --from "$(last_snapshot)" --format json
  expect "$(jq -r '.causes[0].cause' <<<"$output")" = asymmetric-hash
}

@test "after the printed fix, every alert fires" {
  follow_fix nic.rss-key
  if [[ $LAB_IMAGE == suricata7 ]]; then
    # This driver cannot set a key, so the fix is one queue, and a fanout that spreads it.
    [[ $(report --only nic.rss-key) == *'combined 1'*'cluster_flow'* ]]
    capture_yaml cap0 cluster_flow 4 | configure_suricata
  fi
  start_suricata
  play_burst
  expect "$found" -eq 300
}

@test "and the audit no longer objects" {
  audit fixed --window 1
  expect_verdict pass suricata.cluster-type nic.queues
  if [[ $LAB_IMAGE == suricata7 ]]; then expect_verdict n/a nic.rss-key; else expect_verdict pass nic.rss-key; fi
}
