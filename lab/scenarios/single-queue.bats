#!/usr/bin/env bats
# The single-queue profile, tuned by hand: the interrupt on CPU 2, its sibling idle, and workers on 4 and 5.
#
# images: suricata8 suricata7
# ci: no
# deadline: 900

load ../helpers

# To save a reboot, one image shows the sensor before it and the other after.
before_reboot() { [[ $LAB_IMAGE == suricata7 ]] || skip 'shown on suricata7'; }
after_reboot() { [[ $LAB_IMAGE == suricata8 ]] || skip 'shown on suricata8'; }

@test "with one queue and pinned workers, every alert fires" {
  stop_irqbalance
  { port_commands cap0 1 && interrupt_commands cap0 2; } | tune cap0
  { capture_yaml cap0 cluster_flow 2 && affinity_yaml 0-1 4-5; } | configure_suricata
  start_suricata
  expect_every_alert feed0
}

@test "the audit infers the profile, and asks only for isolation" {
  before_reboot
  audit_under_traffic pinned feed0
  expect_profile single-queue
  expect_no_failure
  expect_findings isolation.{cpus,tickless,irq-sibling,kernel-threads} --perhaps isolation.{other-irqs,stray-tasks}
}

@test "after a reboot with the manual's boot line, every alert still fires" {
  after_reboot
  sensor <<'END'
options='isolcpus=domain,managed_irq,2-5 nohz_full=4-5 rcu_nocbs=4-5 irqaffinity=0-1,6-11'
cat >/etc/default/grub.d/zz-isolate.cfg <<CFG
GRUB_CMDLINE_LINUX="\$(echo "\$GRUB_CMDLINE_LINUX" | sed s/mitigations=off//) $options"
CFG
update-grub
rm /var/log/suricata/fast.log
END
  reboot_sensor
  # virtio chooses CPUs for its interrupts whatever irqaffinity says.
  sensor <<<'echo 0-1,6-11 | tee /proc/irq/*/virtio*put.0/../smp_affinity_list'
  wait_for_link cap0
  expect_every_alert feed0
}

@test "and the audit finds nothing" {
  after_reboot
  audit_under_traffic isolated feed0
  expect_profile single-queue
  # An interrupt moves only when it next fires.
  expect_findings --perhaps isolation.other-irqs
  expect_verdict pass isolation.{cpus,tickless,irq-sibling,kernel-threads,stray-tasks,trade-offs} nic.persistent
}
