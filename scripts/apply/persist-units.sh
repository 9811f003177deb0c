# The two systemd units that set the stored settings, and the copy of suritune that they run. It shares persist.sh's variables.
import settings/program settings/shared/stored

UNIT_FOLDER=/etc/systemd/system

has_systemd() {
  local network
  network_id network
  [[ -d $ROOT/run/systemd/system && $network == host:* ]]
}

# add_units PORTS
add_units() {
  local digest program port devices='' suricatas
  digest_of digest "$SCRIPTS" || die "nothing was changed: cannot read $SCRIPTS"
  program=${STATE#"$ROOT"}/program-$digest
  add_step extra program "$program" digest "$digest"
  for port in $1; do devices+=" sys-subsystem-net-devices-${port//-/\\x2d}.device"; done
  find_suricata_units
  # Named as an argument of bash, the copy also runs where /var is mounted noexec.
  add_file "$UNIT_FOLDER/suritune-apply.service" "$WRITTEN_BY
[Unit]
Description=Set the capture settings in $STORED_SETTINGS
Wants=${devices# }
After=network.target systemd-sysctl.service tuned.service$devices
Before=$suricatas

[Service]
Type=oneshot
RemainAfterExit=yes
TimeoutStartSec=300
ExecStart=/bin/bash $program/apply/reapply

[Install]
WantedBy=multi-user.target
"
  add_file "$UNIT_FOLDER/suritune-watch.service" "$WRITTEN_BY
[Unit]
Description=Set the capture settings again after a link reset or a driver reload
After=suritune-apply.service

[Service]
ExecStart=/bin/bash $program/apply/watch
Restart=on-failure
RestartSec=30

[Install]
WantedBy=multi-user.target
"
  add_step extra unit suritune-apply.service enabled yes
  add_step extra unit suritune-watch.service enabled yes active yes
}

# Sets `suricatas` to the usual unit, and those that the running instances belong to.
find_suricata_units() {
  local instance pid groups
  suricatas=suricata.service
  for instance in ${MACHINE[suricatas]-}; do
    groups=''
    fact pid SURICATA "$instance" pid && read -r -d '' groups 2>/dev/null <"$ROOT/proc/$pid/cgroup"
    if [[ $groups =~ /system.slice/([^$'\n']*/)?([A-Za-z0-9_@.:-]*suricata[A-Za-z0-9_@.:-]*\.service) ]]; then
      has "${BASH_REMATCH[2]}" "$suricatas" || suricatas+=" ${BASH_REMATCH[2]}"
    fi
  done
}
