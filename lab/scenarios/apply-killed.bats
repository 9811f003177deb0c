#!/usr/bin/env bats
# An apply that loses its session or is killed. The steps are those of `--only nic` on the stock sensor, which
# need no restart: IPv6, ARP, pause frames and the RSS key.
#
# images: suricata8
# ci: no
# deadline: 1500

load ../apply
APPLY="suritune apply --only nic --no-persist ${UNASKED[*]}"

setup_file() { save_state start; }

is_reverted() { sensor test ! -e /var/lib/suritune; }

@test "killed before and after each step in turn, it is reverted to the start" {
  sensor <<<'mkdir /tmp/shims; tee /tmp/shims/{ethtool,ip,sysctl} <lab/kill-shim >/dev/null; chmod +x /tmp/shims/*'
  for ((moment = 1; ; moment++)); do
    transcript "apply-$moment" bash -c "rm -f /tmp/moments; KILL_AT=$moment PATH=/tmp/shims:\$PATH setsid $APPLY; exit" || true
    ended=$status
    ((ended == 0)) || { expect "$ended" -eq 137 && note "killed $(sensor tail -n 1 /tmp/moments | cut -c 1-50)"; }
    transcript "revert-$moment" "${REVERT[@]}"
    [[ $output == *'Reverted to before'* ]]
    expect_state start
    ((ended)) || break
  done
  expect "$moment" -gt 8
}

@test "--revert-after undoes a run whose SSH session is killed" {
  # A connection of its own, so that the kill ends this session and all in it, and no other.
  run ssh -F "$VM/ssh_config" -o ControlPath=none -tt sensor \
    "$APPLY --revert-after 5 && ethtool -a cap0 && kill -KILL \$PPID 0" </dev/null
  expect "$status" -eq 255
  [[ $output == *"Run 'suritune confirm' within 5 s"*RX:*off* ]]
  wait_until 90 is_reverted
  expect_state start
}
