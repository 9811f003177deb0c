#!/usr/bin/env bats
# The role tunes a sensor whose suricata.yaml comes from a template, and the audit sees the tuning go, with no traffic.
#
# images: suricata8
# ci: no
# deadline: 2400

load ../ansible

DROP_IN=/etc/systemd/system/suricata.service.d/zz-suritune-include.conf

setup_file() {
  write_inventory <<END
    suritune_command: /opt/suritune/scripts/suritune
    suritune_check_options: [--only, "suricata.drift,suricata.cluster-type,nic.rss-key", --window, 1]
    suritune_apply_options: [--profile, symmetric-rss, --only, "suricata.affinity,suricata.ring", --rate, 1G, --window, 1]
    suritune_revert_after: 1800
    suritune_allow: [link-reset, restart]
END
  sensor cat "$SURICATA_YAML" | sed '/^---/a # Ansible managed' >"$LAB_RESULTS/template.yaml"
  write_template
}

write_template() { sensor tee "$SURICATA_YAML" <"$LAB_RESULTS/template.yaml" >/dev/null; }

# The kernel's word, and not the audit's.
fanout() { sensor ss -0 -e | grep -o 'type:[a-z0-9]*' | sort -u; }

@test "the role takes it from stock to tuned, and leaves its file alone" {
  expect "$(fanout)" = type:hash
  play apply apply
  expect "$changed" -eq 2
  keep "$DROP_IN"
  expect "$(fanout)" = type:qm
  sensor ethtool -x cap0 | grep -q '^6d:5a:6d:5a'
  sensor cat "$SURICATA_YAML" | diff "$LAB_RESULTS/template.yaml" -
}

@test "the tuning outlives a rewrite of the template" {
  echo 'pcre.match-limit: 3000' >>"$LAB_RESULTS/template.yaml"
  write_template
  start_suricata
  expect "$(fanout)" = type:qm
  audit tuned --window 1
  expect_profile symmetric-rss
  expect_verdict pass suricata.{drift,hidden-edits,cluster-type,affinity} nic.rss-key
}

@test "a second run changes nothing" {
  play apply-again apply
  expect "$changed" -eq 0
}

@test "taking the tuning away fails the audit at no load" {
  sensor <<<"rm $DROP_IN; systemctl daemon-reload"
  start_suricata
  expect "$(fanout)" = type:hash
  audit untuned --window 1
  expect_verdict fail suricata.drift
  expect_found suricata.drift 'the tuning is gone'
  note "$(explain suricata.drift)"
}

@test "apply --restore puts it back" {
  sensor scripts/suritune apply --restore --yes --allow restart --window 1
  expect "$(fanout)" = type:qm
}

@test "revert needs its consents, and with them leaves a stock sensor" {
  play revert-refused revert -e suritune_allow= && false
  [[ $output == *'need --allow link-reset,restart'* ]]
  play revert revert
  expect "$changed" -eq 1
  expect "$(fanout)" = type:hash
  sensor test ! -e "$DROP_IN" -a ! -e /etc/suricata/suritune.yaml -a ! -e /var/lib/suritune
  sensor cat "$SURICATA_YAML" | diff "$LAB_RESULTS/template.yaml" -
}
