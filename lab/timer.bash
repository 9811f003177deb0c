# The audit's systemd units, in the sensor.
source "$(dirname "${BASH_SOURCE[0]}")/helpers.bash"

METRICS=/var/lib/prometheus/node-exporter/suritune.prom

# They are the checkout's own files, and so are not rewritten for another place.
install_units() {
  sensor <<<"ln -s /opt/suritune/scripts/suritune /usr/bin/suritune
    mkdir -p ${METRICS%/*}
    cp packaging/systemd/suritune-audit.{service,timer} /etc/systemd/system"
}

# drop_in service|timer: the lines on standard input override that unit, in place of any earlier ones.
drop_in() {
  local folder=/etc/systemd/system/suritune-audit.$1.d
  sensor bash -c "mkdir -p $folder && cat >$folder/lab.conf && systemctl daemon-reload"
}

run_service() {
  sensor systemctl start suritune-audit.service && return
  sensor journalctl --unit suritune-audit --lines 20
  return 1
}

# metric NAME: its value in the file that the service wrote.
metric() { sensor cat "$METRICS" | awk -v name="suritune_$1" '$1 == name { print $2 }'; }
