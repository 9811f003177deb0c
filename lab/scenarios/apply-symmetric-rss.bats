#!/usr/bin/env bats
# The symmetric-rss profile: applied to the stock sensor, and undone.
# CI runs this, so a second apply is left to the other profiles' scenarios.
#
# images: suricata8 suricata7
# ci: yes
# deadline: 1800

load ../apply
PROFILE=symmetric-rss

@test "apply --persist, or its refusal where the key cannot be set" { apply_or_be_refused; }
@test "after a reboot, every alert fires" { reboot_and_count_alerts; }
@test "the audit has no failure" { audit_finds_no_failure; }
@test "after revert and a reboot, all is as it was" { revert_and_reboot; }
