# The sensor's Suricata in a scenario: start it, configure it and read its counters.

SURICATA_YAML=/etc/suricata/suricata.yaml
SURICATA_LOGS=/var/log/suricata

stop_suricata() { sensor systemctl stop suricata; }

# Start or restart Suricata with empty logs, and wait until it captures.
start_suricata() {
  sensor <<<"systemctl stop suricata; rm -f $SURICATA_LOGS/*.{log,json}; systemctl start suricata"
  wait_for_capture
}

# capture_with OPTION: the unit starts Suricata with that capture option from now on.
capture_with() {
  sensor <<<"sed 's/--af-packet/$1/' /usr/lib/systemd/system/suricata.service >/etc/systemd/system/suricata.service
    systemctl daemon-reload"
}

is_capturing() {
  sensor <<<"pid=\$(systemctl show --property MainPID --value suricata)
    grep -qi \"^\\[\$pid .*engine started\" $SURICATA_LOGS/suricata.log"
}

wait_for_capture() {
  wait_until 120 is_capturing || {
    sensor tail -n 20 "$SURICATA_LOGS/suricata.log"
    return 1
  }
}

# start_in_container YAML [SURICATA OPTION]...: move cap0 into the network namespace `box`, and start a Suricata
# there with mounts and processes of its own. Its configuration, which ends with that line, cannot be seen from outside.
start_in_container() {
  sensor <<END
ip netns add box
ip link set dev cap0 netns box
ip -netns box link set dev cap0 up
ip netns exec box unshare --mount --pid --fork --mount-proc bash -ec '
  for folder in /srv /run $SURICATA_LOGS; do mount -t tmpfs none \$folder; done
  install -d -o nobody /run/suricata
  { cat $SURICATA_YAML; echo "$1"; } >/srv/inside.yaml
  exec suricata --af-packet -c /srv/inside.yaml ${*:2}' &>/tmp/container.log &
END
  wait_until 120 sensor grep -qi 'engine started' /tmp/container.log
}

# Put the YAML on standard input into suricata.yaml, in place of the top-level sections that it has.
# A dotted key, such as `stats.interval: 1`, changes that value alone.
configure_suricata() {
  local new=$BATS_FILE_TMPDIR/new.yaml kept=$BATS_FILE_TMPDIR/kept.yaml
  cat >"$new"
  sensor cat "$SURICATA_YAML" | awk -F : '
    NR == FNR { if (/^[a-z]/) replaced[$1]; next }
    /^[a-z]/ { skipping = $1 in replaced }
    !skipping' "$new" - >"$kept"
  cat "$kept" "$new" | sensor tee "$SURICATA_YAML" >/dev/null
}

# counter EXPRESSION: a jq expression over Suricata's counters, as of its last stats interval.
counter() { sensor suricatasc -c dump-counters | jq -e ".message | objects | $1"; }

counter_reached() {
  local value
  value=$(counter "$1") && ((value >= $2))
}

# wait_for_counter EXPRESSION LEAST
wait_for_counter() { wait_until 90 counter_reached "$@"; }
