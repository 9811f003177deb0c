#!/usr/bin/env bats
# An apply with default flags: its profile lasts whole, and its revert leaves a colleague's work alone.
#
# images: suricata8
# ci: no
# deadline: 1800

load ../apply
PROFILE=symmetric-rss
OTHER_KEY=$(printf ':3c:a7%.0s' {1..20})

has_symmetric_key() { sensor ethtool -x cap0 | grep -q '^6d:5a:6d:5a'; }

@test "a plain apply sets cluster_qm and a symmetric key" {
  transcript apply suritune apply --rate 10G "${UNASKED[@]}"
  [[ $output == "Profile $PROFILE"*cluster_qm* ]]
  has_symmetric_key
}

@test "after a reboot, every alert fires" {
  reboot_and_count_alerts
  note "$(alerts) of $(planted alerts) alerts"
}

@test "and after a driver reload" {
  sensor <<<'modprobe -r igb; modprobe igb'
  wait_until 240 has_symmetric_key
  wait_for_link cap0
  start_suricata
  plant --flows 100
  replay feed0 --pps 200
  wait_for_alerts "$(planted alerts)"
}

@test "the audit names an edit of suricata.yaml that the tuning overrides" {
  audit tuned --window 1
  expect_verdict pass suricata.hidden-edits
  sensor sed -i 's/^  set-cpu-affinity: no/  set-cpu-affinity: false/' "$SURICATA_YAML"
  audit edited --window 1
  expect_verdict warn suricata.hidden-edits
}

@test "revert keeps a key that was set by hand" {
  sensor ethtool -X cap0 hkey "${OTHER_KEY#:}"
  transcript revert "${REVERT[@]}"
  [[ $output == *'Kept: rss of cap0'* ]]
  sensor ethtool -x cap0 | grep -x "${OTHER_KEY#:}"
  sensor test ! -e /etc/suritune
  wait_for_capture
}
