#!/usr/bin/env bats
# A sensor as its packages leave it, under light traffic, audited in each of the ways that an operator might.
#
# images: suricata8 suricata7
# ci: no
# deadline: 900

load ../helpers

# The stock rings are small, and on a busy host an emulated worker can fall behind at any rate. These ids follow
# from such loss, so their verdicts can differ from one minute to the next.
BY_LOAD='^(drops|isolation|hardware)\.|^nic\.(irq-affinity|ring|coalescing)|^suricata\.(affinity|ring|detect|bypass|encrypted-bypass|xdp)'

steady_verdicts() { jq -r --arg skip "$BY_LOAD" '.results[] | select(.id | test($skip) | not) | "\(.id) \(.verdict)"' "$1"; }

once_is_enough() { [[ $LAB_IMAGE == suricata8 ]] || skip 'shown on suricata8'; }

@test "the audit finds the default key, pause frames and a port that talks" {
  PPS=40 start_traffic feed0 --flows 3000
  audit stock
  expect_profile basic
  expect "$(query '.ports[] | "\(.name) \(.driver) \(.node) \(.queues)"')" = 'cap0 igb 0 8'
  expect_verdict pass suricata.running drops.traffic nic.link nic.offloads
  expect_found suricata.rules 'rules loaded, but a published rule set has thousands'
  defrag=''
  [[ $LAB_IMAGE == suricata8 ]] || defrag='suricata.defrag fail '
  expect "$(steady_verdicts "$AUDITS/stock.json" | grep -E 'warn|fail|unknown' | xargs)" = \
    "nic.pause fail nic.rss-key fail nic.silent warn ${defrag}suricata.rules warn"
}

@test "make check, inside the sensor, agrees with the snapshot" {
  once_is_enough
  run sensor make -s check ONLY=nic
  echo "$output" >"$LAB_RESULTS/make-check"
  expect "$status" -ne 0
  verdicts() { grep -E '^(ok |not ok |# WARN [^:]+$)' | sed 's/ # skip.*/ skip/' | grep -Ev 'nic.(irq-affinity|ring|coalescing)'; }
  diff <(verdicts <<<"$output") <(make -s -C "$CHECKOUT" check ONLY=nic FROM="$(last_snapshot)" | verdicts)
  grep -E '^not ok [0-9]+ nic.rss-key$' <<<"$output"
}

@test "without root, each verdict is the same or unknown" {
  once_is_enough
  audit_as nobody without-root
  expect_verdict fail nic.rss-key nic.pause
  expect "$(grep -vxFf <(steady_verdicts "$AUDITS/stock.json") <(steady_verdicts "$AUDITS/without-root.json") |
    grep -v ' unknown$')" = ''
}
