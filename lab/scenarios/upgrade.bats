#!/usr/bin/env bats
# A sensor that the first release tuned is upgraded. It keeps its tuning, and this release reverts that one's journal.
#
# images: suricata8
# ci: no
# deadline: 2400

load ../apply
PROFILE=symmetric-rss
FIRST_RELEASE=d7e6168
INSTALLED=/srv/suritune/bin/suritune
REVERT[0]=$INSTALLED

# Outside the folders whose state is compared.
install_from() { transcript "install-$1" make -C "$2" install PREFIX=/srv/suritune; }

setup() { git -C "$CHECKOUT" cat-file -e "$FIRST_RELEASE" 2>/dev/null || skip "this clone lacks commit $FIRST_RELEASE"; }

@test "the first release is installed, tunes with --persist, and the sensor reboots" {
  sensor mkdir /srv/first
  git -C "$CHECKOUT" archive "$FIRST_RELEASE" | sensor tar -x -C /srv/first
  install_from first /srv/first
  sensor update-grub
  save_state start
  transcript apply "$INSTALLED" apply --profile "$PROFILE" --rate 1G --persist "${UNASKED[@]}"
  keep /var/lib/suritune/journal /etc/suritune/settings
  reboot_sensor
}

@test "it is upgraded, and after a reboot every alert fires" {
  install_from today /opt/suritune
  [[ $output == *'the stored tuning stays active'* ]]
  reboot_and_count_alerts
  sensor ethtool -x cap0 | grep '^6d:5a:6d:5a'
  sensor grep cluster_qm /etc/suricata/suritune.yaml
}

@test "after revert and a reboot, all is as it was" { revert_and_reboot; }
