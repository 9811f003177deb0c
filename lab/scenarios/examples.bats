#!/usr/bin/env bats
# Every example runs twice on a real kernel, the matching checks pass, and undo.sh brings the stock sensor back.
#
# images: suricata8 suricata7
# ci: no
# deadline: 1200

load ../helpers

# twice NAME [VARIABLE=VALUE]...: the second run must save nothing more.
twice() {
  sensor <<EOF
set -e
env ${*:2} examples/$1.sh
saved=\$(cat /var/lib/suritune-examples/saved)
env ${*:2} examples/$1.sh
[ "\$saved" = "\$(cat /var/lib/suritune-examples/saved)" ]
EOF
}

# passes ID...
passes() {
  local ids=$* output
  output=$(sensor suritune check --only "${ids// /,}" --window 1 --format json) || true
  jq -r '.results[] | "\(.id) \(.verdict): \(.found)"' <<<"$output"
  expect "$(jq -r '[.results[] | select(.verdict == "pass") | .id] | unique | length' <<<"$output")" -eq $#
}

# pin_workers FANOUT CPU...: from Suricata's next start.
pin_workers() {
  local cpus=${*:2}
  configure_suricata <<EOF
af-packet: [{interface: cap0, threads: $(($# - 1)), cluster-id: 99, cluster-type: $1, ring-size: 2000}]
threading:
  set-cpu-affinity: yes
  cpu-affinity:
    - management-cpu-set: {cpu: [0]}
    - worker-cpu-set: {cpu: [${cpus// /, }], mode: exclusive}
EOF
}

# An interrupt moves when it next fires.
fire_interrupts() {
  wait_for_link cap0
  plant --flows 30
  replay feed0 --pps 200
}

port_settings() {
  sensor <<'EOF'
for option in -l -k -x; do ethtool $option cap0; done
ethtool -a cap0 | grep -v negotiated
ip -o link show cap0 | grep -Eo 'NOARP|PROMISC|,UP|mtu [0-9]+'
cat /proc/sys/net/ipv6/conf/cap0/disable_ipv6
systemctl is-enabled irqbalance
systemctl is-active irqbalance
ls /etc/default/grub.d
EOF
}

@test "a port with an address is refused" {
  stop_suricata
  port_settings >"$BATS_FILE_TMPDIR/stock"
  sensor ip address add 192.0.2.9/24 dev cap1
  run sensor env IFACE=cap1 examples/single-queue.sh
  [[ $status == 1 && $output == *'cap1 has an address or a route'* ]]
}

@test "single queue" {
  twice prepare-port IFACE=cap0 MTU=2000
  twice stop-irqbalance
  twice single-queue IFACE=cap0
  twice pin-interrupts IFACE=cap0 CPUS=2
  twice steer-interrupts IFACE=cap0 CPUS=0-1,6-7
  pin_workers cluster_flow 4 5
  start_suricata
  fire_interrupts
  passes nic.{link,silent,offloads,pause,rps,queues,irq-affinity} isolation.{irqbalance,other-irqs}
}

@test "the port that Suricata uses is not reset without consent" {
  run sensor env SCRIPT=single-queue.sh IFACE=cap0 examples/undo.sh
  [[ $status == 1 && $output == *'add link-reset to ALLOW'* ]]
  [[ $(sensor env DRY_RUN=yes SCRIPT=single-queue.sh IFACE=cap0 examples/undo.sh) == *'Would set channels cap0'* ]]
}

@test "symmetric RSS" {
  stop_suricata
  if [[ $LAB_IMAGE == suricata7 ]]; then
    run sensor env IFACE=cap0 QUEUES=4 examples/symmetric-rss.sh
    [[ $status == 1 && $output == *'shows no RSS key'* ]]
    start_suricata
    return
  fi
  twice symmetric-rss IFACE=cap0 QUEUES=4
  twice pin-interrupts IFACE=cap0 CPUS=2-5
  pin_workers cluster_qm 2 3 4 5
  start_suricata
  fire_interrupts
  passes nic.{queues,rss-key,rss-table,flow-director,irq-affinity}
}

@test "watching: no traffic is not a pass, and light traffic is" {
  run sensor env IFACE=cap0 INTERVAL=1 COUNT=1 examples/watch-drops.sh
  [[ $status == 1 && $output == *'no packet arrived'* ]]
  plant --flows 10
  run sensor <<EOF
${TCPREPLAY[*]} -i feed0 --pps 20 --loop 0 /tmp/both.pcap >/dev/null 2>&1 &
IFACE=cap0 INTERVAL=1 COUNT=2 examples/watch-drops.sh
kill \$!
EOF
  [[ $output == *'no counter of loss grew.' ]]
}

@test "without idle states or frequency scaling, those two say so" {
  [[ $(twice limit-idle-states IFACE=cap0 CPUS=2-5) == 'Nothing to do'* ]]
  [[ $(twice performance-governor CPUS=2-5) == 'Nothing to do'* ]]
}

@test "undo restores the stock port and irqbalance" {
  stop_suricata
  keep /var/lib/suritune-examples/saved
  sensor examples/undo.sh
  port_settings | diff "$BATS_FILE_TMPDIR/stock" -
  [[ $(sensor examples/undo.sh) == 'Nothing to undo'* ]]
}

@test "isolated CPUs, through a reboot, and their undo" {
  twice isolate-cpus CPUS=2-5
  pin_workers cluster_flow 4 5
  reboot_sensor
  # shellcheck disable=SC2016 # the sensor expands it
  sensor <<<'export IFACE=cap0 CPUS=2 ALLOW=link-reset; for name in stop-irqbalance single-queue pin-interrupts; do examples/$name.sh; done'
  fire_interrupts
  [[ $(sensor env CPUS=2-5 examples/isolate-cpus.sh) == *'the kernel isolates CPUs 2-5.' ]]
  passes isolation.{cpus,kernel-threads}
  sensor env ALLOW=link-reset examples/undo.sh
  expect "$(sensor grep -c isolcpus /boot/grub/grub.cfg)" -eq 0
}
