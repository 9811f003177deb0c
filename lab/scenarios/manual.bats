#!/usr/bin/env bats
# A page of the manual is followed on a pristine sensor. Its blocks succeed, and each fix passes its check.
# lab/run makes a run for each page. PAGE=nic,drops selects pages.
#
# images: suricata8
# pages: each
# ci: no
# deadline: 2400

load ../helpers

@test "the page works as written" {
  # Faults are shown as they come, since a run may end at its deadline.
  (set -o pipefail && "$LAB/manual-page" "$PAGE" 2>&1 3>&- | sed -u 's/^/#   /' >&3)
}
