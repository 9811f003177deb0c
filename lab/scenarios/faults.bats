#!/usr/bin/env bats
# Many faults at once, and one audit that must name exactly those. There are several rounds, as some faults
# would hide others; overload.bats has more.
#
# images: suricata8
# ci: no
# deadline: 700

load ../helpers

@test "a symmetric-rss sensor whose card and CPUs are set wrongly" {
  { capture_yaml cap0 cluster_qm 4 && affinity_yaml 0-2 2-5; } | configure_suricata
  { port_commands cap0 4 && key_command cap0; } | sensor
  wait_for_link cap0
  start_suricata
  sensor <<END
ip link set dev cap0 arp on
ethtool -K cap0 gro on >/dev/null
ethtool -G cap0 rx 4096
ethtool -A cap0 rx on tx on
ethtool -C cap0 rx-usecs 0
ethtool -X cap0 weight 5 1 1 1
ethtool -N cap0 rx-flow-hash udp4 sdfn
echo 30 >/sys/class/net/cap0/queues/rx-0/rps_cpus
taskset -c 4 tcpdump -i cap0 -w /dev/null arp &>/dev/null &
sleep 3 # the audit reads Suricata's start in whole seconds, and so overlooks an edit just after it
touch $SURICATA_YAML
END
  wait_for_link cap0
  audit_under_traffic card feed0 --fragments 0.3
  # Where irqbalance has put the interrupts decides the isolation items that may go either way.
  expect_findings nic.{silent,offloads,ring,pause,coalescing,rss-table,rss-fields,rps} \
    nic.{other-sniffers,persistent,irq-affinity} isolation.{irqbalance,cpus,kernel-threads,stray-tasks} \
    suricata.{running,management-cpus} --perhaps isolation.{other-irqs,tickless} drops.wrong-thread
}

@test "the printed commands mend those that need no restart, and a lossy mirror then shows" {
  follow_fix nic.pause
  mended=(isolation.irqbalance nic.{silent,offloads,ring,coalescing,rss-table,rss-fields,rps,irq-affinity})
  follow_fix "${mended[@]}" isolation.kernel-threads
  wait_for_link cap0
  audit_under_traffic card-mended feed0 --fragments 0.3 --body-bytes 4000 --loss 0.3
  expect_verdict pass "${mended[@]}" isolation.kernel-threads nic.pause
  expect_verdict fail drops.gaps
}

@test "a sensor whose suricata.yaml is wrong" {
  reset_sensor
  stop_irqbalance
  { port_commands cap0 1 && interrupt_commands cap0 2; } | tune cap0
  echo 'alert tcp any any -> any any (no_such_keyword; sid:1;)' | sensor tee -a /var/lib/suricata/rules/suricata.rules
  {
    capture_yaml cap0 cluster_round_robin 4 'tpacket-v3: no' 'bpf-filter: not port 9' 'bypass: yes' 'ringsize: 4096'
    affinity_yaml 0-1 4-6
    cat <<'END'
mpm-algo: ac
default-packet-size: 600
max-pending-packets: 20000
detect.delayed-detect: yes
flow-timeouts.tcp.emergency-established: 6000
stream.bypass: yes
stream.memcap: 16gb
stream.reassembly.depth: 0
stream.reassembly.memcap: 0
END
  } | configure_suricata
  start_suricata
  audit_under_traffic configuration feed0 --body-bytes 1000
  expect_findings suricata.{rules,cluster-type,capture-filter,xdp,ignored-keys,affinity,threads,hyperscan} \
    suricata.{packet-size,pending-packets,detect,flow-table,bypass,memory,memcaps} drops.{truncation,wrong-thread} \
    isolation.{cpus,tickless,kernel-threads,irq-sibling} --perhaps isolation.{other-irqs,stray-tasks}
}

@test "with a hundred rules that all load, the rules pass" {
  printf 'alert tcp any any -> any 9 (content:"unused"; sid:%d;)\n' {1..100} |
    sensor tee /var/lib/suricata/rules/suricata.rules >/dev/null
  start_suricata
  wait_for_counter .uptime 1
  audit rules --window 1
  expect_verdict pass suricata.rules
}
