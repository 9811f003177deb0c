#!/usr/bin/env bats
# The timer and its hardened service: where it runs, what it may do, and that it sees what a direct audit sees.
#
# images: suricata8
# ci: no
# deadline: 900

load ../timer

# Which task last ran on a CPU, and how evenly a few packets fall, differ from one minute to the next.
verdicts() { grep '^suritune_verdict' | sed -E '/id="(isolation.stray-tasks|drops.balance)"/s/verdict="(pass|warn|n.a)"/seen/'; }

expect_verdicts_of_a_direct_audit() {
  sensor cat "$METRICS" >"$LAB_RESULTS/$1.prom"
  audit "$1"
  expect_verdict pass suricata.{running,rules} drops.traffic
  expect_verdict fail nic.rss-key
  diff <(report --format prometheus | verdicts) <(verdicts <"$LAB_RESULTS/$1.prom")
}

# The allowed CPUs, the nice value and its session's, once the service has begun to collect.
# shellcheck disable=SC2016 # the sensor expands it
placement() {
  sensor <<<'compgen -G "/run/suritune-audit/suritune.*" >/dev/null
    cd "/proc/$(systemctl show --property MainPID --value suritune-audit.service)"
    awk "/^Cpus_allowed_list/ { print \$2 }" status; cut -d " " -f 19 stat; cut -d " " -f 3 autogroup' >"$LAB_RESULTS/placement"
}

@test "the timer is off until enabled, and then audits away from the workers at low priority" {
  { capture_yaml cap0 cluster_flow 2 && affinity_yaml 0-1 2-3; } | configure_suricata
  start_suricata
  PPS=40 start_traffic feed0 --flows 3000
  install_units
  printf '%s\n' '[Timer]' OnBootSec=1s RandomizedDelaySec=0 AccuracySec=1s | drop_in timer
  expect "$(sensor systemctl is-enabled suritune-audit.timer)" = disabled
  sensor systemctl enable --now suritune-audit.timer
  wait_until 60 placement
  expect "$(xargs <"$LAB_RESULTS/placement")" = '0-1,4-11 19 19'
  sensor <<<"until [[ -e $METRICS ]] || systemctl is-failed --quiet suritune-audit.service; do sleep 3; done"
  expect "$(metric audit_success)" = 1
  expect "$(sensor stat --format %a "$METRICS")" = 644
}

@test "its verdicts are those of a direct audit" {
  expect_verdicts_of_a_direct_audit host
}

@test "so they are where Suricata has a user and namespaces of its own" {
  stop_suricata
  sensor <<'END'
ip netns add box
ip link set dev cap0 netns box
ip -netns box link set dev cap0 up
ip netns exec box unshare --mount --pid --fork --mount-proc bash -ec '
  for folder in /srv /run /var/log/suricata; do mount -t tmpfs none $folder; done
  install -d -o nobody /run/suricata
  cp /etc/suricata/suricata.yaml /srv/inside.yaml
  exec suricata --af-packet -c /srv/inside.yaml --user nobody --group nogroup' &>/tmp/container.log &
END
  wait_until 120 sensor grep -qi 'engine started' /tmp/container.log
  run_service
  expect_verdicts_of_a_direct_audit container
  stop_traffic
}

@test "an audit that breaks fails the unit, and leaves no verdicts behind" {
  printf '%s\n' '[Service]' 'Environment="OPTIONS=--only no.such"' | drop_in service
  run run_service
  expect "$status" -ne 0
  [[ $output == *"no chapter or recommendation 'no.such'"* ]]
  expect "$(sensor grep -v '^#' "$METRICS")" = 'suritune_audit_success 0'
}

# An audit asks none of this of a guest's firmware, so the same reads are made in its place.
@test "the service can read what a physical sensor shows, and can change no setting" {
  sensor <<'END'
modprobe msr
cat >/root/reads <<'SCRIPT'
dmidecode --type 4,16,17
lspci -n -vv -d 8086:10c9 | grep Lnk
od -An -td4 -N4 /dev/cpu_dma_latency
dd if=/dev/cpu/0/msr bs=8 count=1 skip=27 iflag=skip_bytes status=none | od -An -tx8
SCRIPT
cat >/root/writes <<'SCRIPT'
for file in /proc/sys/net/core/netdev_budget /proc/irq/default_smp_affinity /sys/class/net/cap1/mtu /etc/suricata/suricata.yaml; do
  if test -w $file; then echo writable; elif test -r $file; then echo read-only; fi
done
SCRIPT
END
  printf '%s\n' '[Service]' ExecStart= 'ExecStart=/bin/bash -eo pipefail /root/reads' 'ExecStart=/bin/sh /root/writes' \
    StandardOutput=append:/root/seen | drop_in service
  run_service
  diff <(sensor cat /root/seen) <(sensor bash /root/reads && printf 'read-only\n%.0s' 1 2 3 4)
}
