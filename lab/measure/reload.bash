# The states of the link-reset experiment, in the virtual sensor. It follows guest.bash.

# This exists while the card is as its driver left it.
RELOADED=/run/reloaded

if ! systemctl --quiet is-enabled suritune-apply 2>/dev/null; then
  suritune apply --profile symmetric-rss --rate 1G --persist --yes --allow link-reset,restart --window 1
  systemctl stop suritune-watch
fi
WORKERS=$(grep -l '^W#' "/proc/$(suricata_pid)/task"/*/comm | wc -l)

workers_have_sockets() { (($(grep -cE " 0003 +$(</sys/class/net/cap0/ifindex) +1 " /proc/net/packet) >= WORKERS)); }

settle() {
  wait_for_link
  within 60 workers_have_sockets
}

tune_by_hand() {
  [[ -e $RELOADED ]] || return 0
  ethtool -L cap0 combined "$WORKERS"
  ethtool -X cap0 hkey "$(symmetric_key)" equal "$WORKERS"
  rm "$RELOADED"
  settle
}

reload_driver() {
  [[ ! -e $RELOADED ]] || return 0
  modprobe -r igb
  modprobe igb
  udevadm settle
  no_chatter
  ip link set dev cap0 up
  : >"$RELOADED"
  settle
}

put_settings_back() {
  bash scripts/apply/reapply cap0 new || (($? == 3))
  rm "$RELOADED"
  settle
}
