# Audit a sensor: what costs it packets and alerts, and the fix for each.
#
# Examples:
#   sudo suritune check                       audit the running Suricata and its ports
#   sudo suritune check --only nic.rss-key    one recommendation, in full
#   suritune check --from sensor.tar.gz       audit a snapshot, on any machine
#   sudo suritune check --format json
#
# Options:
#   --from SNAPSHOT     a folder or archive from 'suritune snapshot', or a dump of sys/ and proc/
#   --interface IF      audit this port, not those that Suricata captures on; may be repeated
#   --profile P         judge as basic, single-queue, symmetric-rss or per-cpu; inferred by default
#   --only CHAPTER|ID   hardware, bios, nic, isolation, suricata, drops, or one id; may be repeated
#   --window SECONDS    how long to watch the counters; by default, until Suricata refreshes its own
#   --bios FILE         the BIOS settings, saved from Redfish (/redfish/v1/Systems/ID/Bios)
#   --site FILE         settings and waivers, or none; by default the sensor's own /etc/suritune.conf
#   --suricata-version 8    also say what an upgrade to Suricata 8 would break or change; what breaks fails
#   --strict            a required item that cannot be seen fails too
#   --verbose           every result in full, passes included
#   --format F          text (the default), json, junit, prometheus or html
#
# It changes nothing. Without root it works, and marks what it could not see.
# Exit status: 0 nothing failed, 1 something failed, 2 bad usage or unreadable input.
import audit/audit

main() {
  parse_options 'from= interface+ profile= only+ window= bios= site= suricata-version= strict verbose format=' 0 "$@"
  option_choice format text json junit prometheus html
  option_choice suricata-version 8
  [[ -z ${OPTION['suricata-version']-} || ${OPTION[format]-text} == @(text|json) ]] ||
    usage_error '--suricata-version needs the format text or json'
  make_work_folder
  audit "$WORK/audit.json"
  [[ -z ${OPTION['suricata-version']-} ]] || { import audit/upgrade && add_upgrade "$WORK/audit.json"; }
  case ${OPTION[format]-text} in
    text) render reports/check/text --arg verbose "${OPTION[verbose]-}" --arg only "${OPTION[only]-}" <"$WORK/audit.json" ;;
    json) cat -- "$WORK/audit.json" ;;
    *) import "reports/check/${OPTION[format]}" && "print_${OPTION[format]}" "$WORK/audit.json" ;;
  esac || answer_lost
  [[ -z ${OPTION['suricata-version']-} || ${OPTION[format]-text} != text ]] ||
    render reports/check/upgrade <"$WORK/audit.json" || answer_lost
  ! has_failed "$WORK/audit.json"
}
