# The words of a scenario. Scenarios run on the host and reach the sensor through `sensor`.
source "$(dirname "${BASH_SOURCE[0]}")/common.bash"
source "$LAB/suricata.bash"
source "$LAB/traffic.bash"
source "$LAB/audit.bash"
source "$LAB/tuning.bash"

# sensor COMMAND...: run it as root in /opt/suritune. With no command, run the script on standard input.
sensor() { "$LAB/vm" run "$@"; }

# Throw the sensor away and take a pristine stock one, which is quicker than undoing changes.
reset_sensor() { "$LAB/vm" up "$LAB_IMAGE"; }

reboot_sensor() {
  "$LAB/vm" reboot
  wait_for_capture
}

# keep FILE...: copy files of the sensor into the scenario's results.
keep() {
  local file
  for file; do sensor cat "$file" >"$LAB_RESULTS/${file##*/}"; done
}

# note TEXT: show a line in the report of a test that passes too.
note() { echo "#   $*" >&3; }

# expect FOUND OPERATOR WANTED: `test`, which says what it found when it fails.
expect() {
  test "$@" || {
    echo "expected: '$1' $2 '$3'"
    return 1
  }
}
