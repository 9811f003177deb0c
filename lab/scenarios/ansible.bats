#!/usr/bin/env bats
# The playbooks, run from the host over SSH and sudo: install, audit, apply, no change, revert.
#
# images: suricata8
# ci: no
# deadline: 1500

load ../ansible

# The card's chapter alone keeps the emulated audits short. The package's command is not the checkout's.
setup_file() {
  write_inventory <<END
    suritune_command: /usr/bin/suritune
    suritune_report_command: $SURITUNE
    suritune_package: $CHECKOUT/$(make -s -C "$CHECKOUT" deb | tail -n 1)
    suritune_timer: true
    suritune_check_options: [--only, nic, --window, 1]
    suritune_apply_options: [--only, nic, --window, 1]
    suritune_allow: [link-reset]
END
}

pause_frames() { sensor ethtool -a cap0 | awk '/^[RT]X:/ { print $2 }' | xargs; }

@test "install puts the deb in place and enables the timer, once" {
  play install install
  expect "$changed" -eq 3
  expect "$(sensor systemctl is-active suritune-audit.timer)" = active
  play install-again install
  expect "$changed" -eq 0
  sensor systemctl stop suritune-audit.{timer,service}
}

@test "audit fetches the result, and reports it" {
  play audit audit
  expect "$changed" -eq 0
  expect "$(jq -r '[.results[] | select(.verdict == "fail").id] | join(" ")' suritune-results/sensor.json)" = 'nic.pause nic.rss-key'
  [[ $output == *'Show the report'*nic.rss-key* ]]
  sensor journalctl --quiet --identifier sudo --grep 'vagrant :.*USER=root' >/dev/null
}

@test "apply tunes the card, and confirms" {
  sensor checks/acceptance/port-settings cap0 >"$LAB_RESULTS/stock-port"
  expect "$(pause_frames)" = 'on on'
  play apply apply
  expect "$changed" -eq 2
  expect "$(pause_frames)" = 'off off'
  sensor test ! -e /var/lib/suritune/unconfirmed
}

@test "a second apply changes nothing" {
  play apply-again apply
  expect "$changed" -eq 0
}

@test "revert puts the card back" {
  play revert revert
  expect "$changed" -eq 1
  wait_for_link cap0
  sensor checks/acceptance/port-settings cap0 | diff "$LAB_RESULTS/stock-port" -
}
