#!/usr/bin/env bats
# Large fragments, jumbo frames, tags and tunnels: with each profile applied, passive and inline, every alert fires.
# No test reboots, since isolating CPUs moves no packet to another worker.
#
# images: suricata8 suricata7
# ci: no
# deadline: 2400

load ../apply
UNASKED=(--yes --allow 'link-reset,restart,inline-outage' --window 1)

stock_with_jumbo_frames() {
  reset_sensor
  # shellcheck disable=SC2016 # the sensor expands it
  sensor <<<'for n in 0 1; do ip link set dev cap$n mtu 9000; ip link set dev feed$n promisc on; done'
  wait_for_link cap0 cap1
}

apply_and_wake() {
  apply_profile "$PROFILE-$1"
  wait_for_link cap0 cap1
  wait_for_capture
  [[ $PROFILE == per-cpu ]] || return 0
  wake_queues feed0
  [[ $1 == passive ]] || wake_queues feed1
}

# expect_each_case COMMAND...: it plays two flows of each case. A failure names the cases that raised no alert.
expect_each_case() {
  plant --awkward --flows 20
  "$@"
  wait_for_alerts && return
  sensor cat "$SURICATA_LOGS/fast.log" >"$LAB_RESULTS/fast.log"
  planted cases | jq -r --rawfile log "$LAB_RESULTS/fast.log" \
    'to_entries[] | select(any(.value[]; . as $port | $log | test(":\($port)\\b") | not)) | "missed: \(.key)"'
  return 1
}

passive() {
  PROFILE=$1
  needs_profile
  stock_with_jumbo_frames
  start_suricata
  apply_and_wake passive
  expect_each_case replay feed0 --pps 100
}

inline() {
  PROFILE=$1
  needs_profile
  stock_with_jumbo_frames
  configure_suricata <<'END'
af-packet:
  - {interface: cap0, cluster-id: 99, cluster-type: cluster_flow, threads: 2, defrag: yes, copy-mode: ips, copy-iface: cap1}
  - {interface: cap1, cluster-id: 98, cluster-type: cluster_flow, threads: 2, defrag: yes, copy-mode: ips, copy-iface: cap0}
END
  start_suricata
  apply_and_wake inline
  expect_each_case sensor python3 lab/rig/play.py /tmp/both.pcap feed0 feed1
}

@test "basic, passive" { passive basic; }
@test "single-queue, passive" { passive single-queue; }
@test "symmetric-rss, passive" { passive symmetric-rss; }
@test "per-cpu, passive" { passive per-cpu; }
@test "basic, inline" { inline basic; }
@test "single-queue, inline" { inline single-queue; }
@test "symmetric-rss, inline" { inline symmetric-rss; }
@test "per-cpu, inline" { inline per-cpu; }
