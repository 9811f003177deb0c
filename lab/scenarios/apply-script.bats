#!/usr/bin/env bats
# The script that `suritune plan` prints, on a sensor that has no suritune.
#
# images: suricata8 suricata7
# ci: no
# deadline: 600

load ../apply

@test "the printed script runs and verifies itself, and the audit agrees" {
  profile=symmetric-rss
  [[ $LAB_IMAGE == suricata8 ]] || profile=single-queue
  audit stock --window 1
  "$SURITUNE" plan --from "$(last_snapshot)" --profile "$profile" --rate 1G --format script >"$LAB_RESULTS/tune.sh"
  sensor tee /root/tune.sh <"$LAB_RESULTS/tune.sh" >/dev/null
  transcript script unshare --mount bash -c 'cd /; mount -t tmpfs none /opt && env ALLOW=link-reset,half-profile bash /root/tune.sh' || true
  # The restart and the boot line are left to the operator.
  expect "$status" -eq 3
  start_suricata
  transcript script-again bash /root/tune.sh || true
  [[ $output == *'is set   Restart Suricata'* && $output != *FAILED* ]]
  expect_every_alert feed0
  PPS=40 audit_under_traffic tuned feed0
  expect_profile "$profile"
  expect_no_failure
}
