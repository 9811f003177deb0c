#!/usr/bin/env bats
# Each page of the manual is followed on a pristine sensor. Its blocks succeed, and each fix passes its check.
# PAGE=nic follows that page alone; it takes several, apart by commas.
#
# images: suricata8
# ci: no
# deadline: 5400

load ../manual

@test "every page works as written" {
  local all pages page began used='' failed=''
  all=$(manual_steps pages)
  IFS=', ' read -ra pages <<<"${PAGE:-$all}"
  expect "${#pages[@]}" -gt 0
  for page in "${pages[@]}"; do
    [[ " $all " == *" $page "* ]] || die "no page '$page' has blocks for the lab: there are $all"
  done
  for page in "${pages[@]}"; do
    [[ -z $used ]] || reset_sensor 3>&-
    used=yes began=$SECONDS
    # Faults are shown as they come, since a run may end at its deadline.
    (set -o pipefail && "$LAB/manual-page" "$page" 2>&1 3>&- | sed -u 's/^/#   /' >&3) || failed+=" $page"
    note "$page took $((SECONDS - began)) s"
  done
  expect "$failed" = ''
}
