#!/usr/bin/env bats
# Three profiles, tuned by hand as the manual says. single-queue.bats has the fourth, which needs a reboot.
#
# images: suricata8
# ci: no
# deadline: 600

load ../helpers

# These go with the reboot that this scenario leaves out.
NOT_ISOLATED=(isolation.cpus isolation.kernel-threads --perhaps isolation.other-irqs isolation.stray-tasks)

@test "basic: with a symmetric key, every alert fires" {
  { port_commands cap0 4 && key_command cap0; } | tune cap0
  capture_yaml cap0 cluster_flow 4 | configure_suricata
  start_suricata
  expect_every_alert feed0
}

@test "basic: the audit finds nothing" {
  audit_under_traffic basic feed0
  expect_profile basic
  expect_findings
}

@test "symmetric-rss: every alert fires, and queue q feeds worker q + 1" {
  stop_irqbalance
  { port_commands cap0 4 && key_command cap0 && interrupt_commands cap0 3 4 5 2; } | tune cap0
  { capture_yaml cap0 cluster_qm 4 && affinity_yaml 0-1 2-5; } | configure_suricata
  start_suricata
  by_queue() { sensor ethtool -S cap0 | awk '/rx_queue_[0-3]_packets/ { print $2 }'; }
  before=$(by_queue)
  expect_every_alert feed0
  wait_for_counter .capture.kernel_packets "$(planted packets)"
  expect "$(counter '.threads["W#0\(2, 3, 4, 1)-cap0"].capture.kernel_packets' | xargs)" = \
    "$(paste <(by_queue) - <<<"$before" | awk '{ print $1 - $2 }' | xargs)"
}

@test "symmetric-rss: the audit infers it, and asks only for isolation" {
  audit_under_traffic symmetric-rss feed0
  expect_profile symmetric-rss
  expect_no_failure
  expect_findings "${NOT_ISOLATED[@]}"
}

@test "per-cpu, on the card of the second node: every alert fires" {
  { port_commands cap1 4 && key_command cap1 && interrupt_commands cap1 8 9 10 11; } | tune cap1
  { capture_yaml cap1 cluster_cpu 4 && affinity_yaml 6-7 8-11; } | configure_suricata
  start_suricata
  wake_queues feed1
  expect "$(sensor <<<'cat /proc/irq/*/cap1-*[Rr]x-*/../effective_affinity_list' | sort -n | xargs)" = '8 9 10 11'
  expect_every_alert feed1
}

@test "per-cpu: the audit infers it, and asks only for isolation" {
  audit_under_traffic per-cpu feed1
  expect_profile per-cpu
  expect "$(query '.ports[] | "\(.name) \(.node)"')" = 'cap1 1'
  expect_no_failure
  expect_findings "${NOT_ISOLATED[@]}"
}
