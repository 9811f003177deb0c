#!/usr/bin/env bats
# Suricata in a container: mounts, processes and a network of its own, into which the card has been moved.
# Its configuration, logs and socket cannot be seen from outside. The mirror tags each direction differently.
#
# images: suricata8
# ci: no
# deadline: 400

load ../helpers

@test "the audit follows Suricata inside, and reads the configuration that it finds there" {
  stop_suricata
  {
    capture_yaml cap0 cluster_flow 2 'xdp-filter-file: /usr/lib/suricata/ebpf/xdp_filter.bpf' 'xdp-mode: soft' 'bypass: yes'
    echo 'stream.bypass: yes'
  } | configure_suricata
  start_in_container 'spm-algo: bm'
  # Its socket is out of reach, so audit_under_traffic could not ask for the first counters.
  wait_until 30 sensor sh -c "grep -q uptime: /proc/\$(pgrep -x Suricata-Main)/root$SURICATA_LOGS/stats.log"
  PPS=200 start_traffic feed0 --protocols http --vlan 7 --reply-vlan 8
  audit container --window 8
  stop_traffic
  expect "$(query '.ports[] | "\(.name) \(.driver) \(.queues)"')" = 'cap0 igb 8'
  expect_verdict pass suricata.{running,bypass,xdp} drops.{traffic,capture}
  expect_found suricata.rules 'rules loaded, but'
  expect_findings nic.{pause,rss-key,silent} suricata.{hyperscan,vlan}
  expect_found suricata.hyperscan 'spm-algo is bm'
}

@test "the printed commands, pasted outside, reach the card inside" {
  follow_fix nic.{silent,pause,rss-key}
  run sensor ip netns exec box sh -c 'ip link show cap0; ethtool -a cap0; ethtool -x cap0'
  [[ $output == *NOARP*RX:*off*6d:5a:6d:5a* ]]
}
