# A profile's way from the stock sensor and back. Each apply-PROFILE.bats sets PROFILE and calls these in turn.
source "$(dirname "${BASH_SOURCE[0]}")/helpers.bash"

PORTS=(cap0)
STATE_PORTS=(cap0 cap1)
REVERT=(suritune revert --allow 'link-reset,restart')
UNASKED=(--yes --allow 'link-reset,restart' --window 1)

# transcript NAME COMMAND...: run it in the sensor, and keep what it prints in the results and in $output.
transcript() {
  status=0
  sensor "${@:2}" &>"$LAB_RESULTS/$1.txt" || status=$?
  output=$(<"$LAB_RESULTS/$1.txt")
  echo "$output"
  return "$status"
}

save_state() { sensor lab/sensor-state "${STATE_PORTS[@]}" >"$LAB_RESULTS/$1.state"; }

# expect_state NAME [DIFF OPTION]...: the sensor is as it was when that was saved.
expect_state() {
  save_state now
  diff "${@:2}" "$LAB_RESULTS"/{"$1",now}.state
}

# Only the newer image's driver can set a key.
is_impossible() { [[ $LAB_IMAGE == suricata7 && $PROFILE == @(symmetric-rss|per-cpu) ]]; }
needs_profile() { ! is_impossible || skip 'the profile is refused here'; }

# The sensor is idle while it is planned, so the rings are sized by --rate.
apply_profile() { transcript "$1" suritune apply --profile "$PROFILE" --rate 1G --persist "${UNASKED[@]}"; }

# The second node's card comes first, so that CPUs handed out in the file's order would be the wrong ones.
capture_on_both_cards() {
  configure_suricata <<'END'
af-packet:
  - {interface: cap1, cluster-id: 98, cluster-type: cluster_flow, threads: 2, defrag: yes}
  - {interface: cap0, cluster-id: 99, cluster-type: cluster_flow, threads: 2, defrag: yes}
END
  start_suricata
}

apply_or_be_refused() {
  # The image's grub.cfg is written by hand; an installed system's comes from update-grub.
  is_impossible || sensor update-grub
  save_state start
  if is_impossible; then
    apply_profile refusal || true
    expect "$status" -eq 2
    [[ $output == *'the driver of cap0 (igb) cannot give one'* ]]
    expect_state start
  else
    apply_profile apply
  fi
}

reboot_and_count_alerts() {
  local port owed=0
  needs_profile
  sensor rm "$SURICATA_LOGS/fast.log"
  reboot_sensor
  transcript boot journalctl --boot --unit 'suritune*' --output short-monotonic
  expect "$(sensor systemctl is-active suritune-{apply,watch} | xargs)" = 'active active'
  wait_for_link "${PORTS[@]}"
  [[ $PROFILE != per-cpu ]] || wake_queues feed0
  for port in "${PORTS[@]}"; do
    plant --flows 100
    replay "${port/cap/feed}" --pps 200
    owed=$((owed + $(planted alerts)))
    wait_for_alerts "$owed"
  done
}

# audit_with_all_ports_fed NAME [PLANT OPTION]...
audit_with_all_ports_fed() {
  local port
  for port in "${PORTS[@]}"; do
    PPS=40 start_traffic "${port/cap/feed}" "${@:2}"
    sensor mv /run/traffic{,-"$port"}.pid
  done
  audit "$1" --window 1
  sensor <<<'cat /run/traffic-*.pid | xargs kill; rm /run/traffic-*.pid'
}

audit_finds_no_failure() {
  needs_profile
  audit_with_all_ports_fed applied
  expect_profile "$PROFILE"
  expect_no_failure
  expect_verdict pass nic.{pause,silent,persistent}
  [[ $PROFILE == basic ]] || expect_verdict pass nic.irq-affinity isolation.{cpus,irqbalance} suricata.affinity
}

second_apply_changes_nothing() {
  needs_profile
  save_state applied
  apply_profile second-apply
  [[ $output == *'Nothing to change.' ]]
  expect_state applied
}

revert_and_reboot() {
  needs_profile
  transcript revert "${REVERT[@]}"
  reboot_sensor
  wait_for_link cap0 cap1
  # The kernel draws a new RSS key at each boot.
  expect_state start --ignore-matching-lines '^\([0-9a-f][0-9a-f]:\)\{39\}'
  expect "$(grep -c '^6d:5a:6d:5a' "$LAB_RESULTS/now.state")" -eq 0
}

# The kernel's word, not the audit's: CPUs 0-5 are on cap0's node, and 6-11 on cap1's.
workers_are_local() {
  transcript workers ps -L -o comm=,psr= -p "$(sensor systemctl show --property MainPID --value suricata)"
  output=$(grep '^W#' <<<"$output")
  expect "$(awk '{ sub(/.*-/, "", $1); print $1, int($2 / 6) }' <<<"$output" | sort -u | xargs)" = 'cap0 0 cap1 1'
  expect "$(awk '{ print $2 }' <<<"$output" | sort | uniq -d)" = ''
}
