#!/usr/bin/env bats
# The timer and its hardened service: where it runs, what it may do, and that it sees what a direct audit sees.
#
# images: suricata8
# ci: no
# deadline: 900

load ../timer

# Which task last ran on a CPU, and how evenly a few packets fall, differ from one minute to the next.
verdicts() { grep '^suritune_verdict' | sed -E '/id="(isolation.stray-tasks|drops.balance)"/s/verdict="(pass|warn|n.a)"/seen/'; }

# expect_direct_verdicts NAME: the metrics on standard input have the verdicts of the last direct audit.
expect_direct_verdicts() {
  cat >"$LAB_RESULTS/$1.prom"
  expect_verdict pass suricata.running drops.traffic
  expect_found suricata.rules 'rules loaded, but'
  expect_verdict fail nic.rss-key
  diff <(report --format prometheus | verdicts) <(verdicts <"$LAB_RESULTS/$1.prom")
}

# Prints the service's CPUs, its nice value and its session's, and then waits for its end.
watch_service() {
  sensor <<'END'
until compgen -G '/run/suritune-audit/suritune.*' >/dev/null || ((SECONDS > 90)); do sleep 2; done
cd "/proc/$(sort -n /sys/fs/cgroup/system.slice/suritune-audit.service/cgroup.procs | sed -n 1p)"
awk '/^Cpus_allowed_list/ { print $2 }' status
cut -d ' ' -f 19 stat
cut -d ' ' -f 3 autogroup
while [[ -d /run/suritune-audit ]]; do sleep 3; done
END
}

setup_file() { install_units; }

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
  cat $file >/dev/null
  if (: >>$file) 2>/dev/null; then echo "$file can be written"; fi
done
SCRIPT
END
  printf '%s\n' '[Service]' ExecStart= 'ExecStart=/bin/bash -eo pipefail /root/reads' 'ExecStart=/bin/bash -e /root/writes' \
    StandardOutput=append:/root/seen | drop_in service
  run_service
  diff <(sensor cat /root/seen) <(sensor bash /root/reads)
  expect "$(sensor bash /root/writes | wc -l)" -eq 4
}

@test "the timer is off until enabled, and then audits away from the workers at low priority" {
  { capture_yaml cap0 cluster_flow 2 && affinity_yaml 0-1 2-3; } | configure_suricata
  start_suricata
  PPS=40 start_traffic feed0 --flows 3000
  audit host
  sensor rm /etc/systemd/system/suritune-audit.service.d/lab.conf
  printf '%s\n' '[Timer]' OnBootSec=1s RandomizedDelaySec=0 AccuracySec=1s | drop_in timer
  expect "$(sensor systemctl is-enabled suritune-audit.timer)" = disabled
  sensor systemctl enable --now --no-reload suritune-audit.timer
  expect "$(watch_service | xargs)" = '0-1,4-11 19 19'
  sensor systemctl stop suritune-audit.timer
  expect "$(metric audit_success)" = 1
  expect "$(sensor stat --format %a "$METRICS")" = 644
  expect "$(sensor journalctl --quiet --identifier suritune)" = ''
}

@test "its verdicts are those of a direct audit" {
  sensor cat "$METRICS" | expect_direct_verdicts host
}

# Judging reads nothing of the machine and is slow here, so this time the service only collects.
@test "so they are where Suricata has a user and namespaces of its own" {
  stop_suricata
  start_in_container '' --user nobody --group nogroup
  printf '%s\n' '[Service]' ExecStart= "ExecStart=/usr/bin/suritune snapshot --output ${METRICS%/*}/seen.tar" | drop_in service
  run_service
  keep "${METRICS%/*}/seen.tar"
  audit container
  stop_traffic
  "$SURITUNE" check --from "$LAB_RESULTS/seen.tar" --format prometheus | expect_direct_verdicts container
}

@test "an audit that breaks fails the unit, and leaves no verdicts behind" {
  printf '%s\n' '[Service]' 'Environment="OPTIONS=--only no.such"' | drop_in service
  run run_service
  expect "$status" -ne 0
  [[ $output == *"unknown chapter or recommendation 'no.such'"* ]]
  expect "$(sensor grep -v '^#' "$METRICS")" = 'suritune_audit_success 0'
}
