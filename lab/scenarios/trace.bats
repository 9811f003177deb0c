#!/usr/bin/env bats
# Each bpftrace program reports an event that was planted for it.
#
# images: suricata8 suricata7
# ci: no
# deadline: 900

load ../helpers

# trace_traffic ARGUMENT...: trace while the planted flows arrive at cap0, over and over.
trace_traffic() {
  run sensor <<EOF
${TCPREPLAY[*]} -i feed0 --pps 150 --loop 0 /tmp/both.pcap >/dev/null 2>&1 &
suritune trace $*
status=\$?
kill \$!
exit \$status
EOF
  echo "$output" >>"$LAB_RESULTS/reports"
  expect "$status" -eq 0
}

# Only a real-time task is sure to take the CPU from a worker that runs so briefly.
@test "preemption: a task that keeps waking on the workers' CPU" {
  plant --flows 60 --protocols dns
  sensor <<'EOF'
cp /usr/bin/bash /tmp/intruder
taskset --all-tasks --pid --cpu-list 1 "$(systemctl show --property MainPID --value suricata)" >/dev/null
mkfifo /tmp/silent
systemd-run --quiet --unit intruder --property CPUSchedulingPolicy=fifo --property CPUSchedulingPriority=1 \
  taskset --cpu-list 1 /tmp/intruder -c 'while :; do read -t 0.005; done <>/tmp/silent'
EOF
  trace_traffic preemption --seconds 5
  sensor systemctl stop intruder suricata
  grep -E '^W#.* task intruder$' <<<"$output"
}

@test "drops: mirrored frames, by name and set apart as harmless" {
  sensor ip link set cap0 promisc on
  trace_traffic drops --seconds 2
  sed -n '/^Harmless/,/^$/p' <<<"$output" | grep -E '[1-9][0-9]* +OTHERHOST +in ip_rcv'
}

@test "softirq: the packets of cap0, and their batch size" {
  trace_traffic softirq --seconds 2
  grep -E ' cap0 +[1-9][0-9]* +[1-9][0-9]*\.[0-9] ' <<<"$output"
}

@test "symmetry: the default key splits flows" {
  trace_traffic symmetry --interface cap0 --seconds 4
  [[ $output == *'NOT SYMMETRIC'* ]]
}

@test "symmetry: a symmetric key splits none" {
  [[ $LAB_IMAGE == suricata8 ]] || skip "this kernel's igb driver cannot set an RSS key"
  sensor env IFACE=cap0 QUEUES=4 ALLOW=link-reset examples/symmetric-rss.sh
  wait_for_link cap0
  trace_traffic symmetry --interface cap0 --seconds 4
  grep '^SYMMETRIC: .* over 4 queues' <<<"$output"
}
