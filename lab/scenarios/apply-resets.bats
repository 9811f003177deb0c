#!/usr/bin/env bats
# What is stored comes back after a driver reload, with no loop of resets. A change by hand stays until then.
#
# images: suricata8 suricata7
# ci: no
# deadline: 900

load ../apply

# Pause frames, queues, the RSS key and IPv6.
STORED='^(Autonegotiate|RX|TX|Combined):|^([0-9a-f]{2}:){39}|disable_ipv6'

port_settings() { sensor checks/acceptance/port-settings cap0 | grep -E "$STORED"; }
has_port_settings() { [[ $(port_settings) == "$1" ]]; }
link_changes() { sensor cat /sys/class/net/cap0/carrier_changes; }
watcher_is_idle() { ! sensor pgrep -f apply/reapply >/dev/null; }

# settings_outlast COMMANDS: the watcher puts back what they lose, and then leaves the link alone.
settings_outlast() {
  local tuned changes
  tuned=$(port_settings)
  sensor <<<"$1"
  wait_until 90 has_port_settings "$tuned" || diff <(echo "$tuned") <(port_settings)
  wait_for_link cap0
  changes=$(link_changes)
  # Its own reset stirs it once more, within ten seconds; a loop would show then.
  sleep 10
  wait_until 60 watcher_is_idle
  transcript watcher journalctl --boot --unit suritune-watch --output short-monotonic
  expect "$(link_changes)" -eq "$changes"
}

@test "apply --persist stores the card's settings" {
  transcript apply suritune apply --only nic --persist "${UNASKED[@]}"
  wait_until 60 watcher_is_idle
}

@test "a change by hand that resets the link is left alone" {
  sensor ethtool -A cap0 autoneg on rx on tx on
  wait_for_link cap0
  settings_outlast true
  sensor ethtool -a cap0 | grep -E '^Autonegotiate:.*on'
  sensor <<<'ethtool -A cap0 autoneg off rx off tx off'
}

@test "they come back after a driver reload" {
  settings_outlast 'modprobe -r igb; modprobe igb'
  sensor ip link show dev cap0 | grep NOARP
}
