# Audit a sensor: find what causes dropped packets and missed alerts, and show each fix.
#
# Examples:
#   sudo suritune check                       audit the running Suricata and its interfaces
#   sudo suritune check --only nic.rss-key    check one recommendation, with all details
#   suritune check --from sensor.tar.gz       audit a snapshot, on any machine
#   sudo suritune check --format json
#
# Options:
#   --from SNAPSHOT     a directory or archive from 'suritune snapshot', or a copy of sys/ and proc/
#   --interface IF      audit this interface instead of Suricata's capture interfaces; may be repeated
#   --profile P         check against basic, single-queue, symmetric-rss or per-cpu; detected by default
#   --only CHAPTER|ID   hardware, bios, nic, isolation, suricata, afxdp, dpdk, drops, or one id; may be repeated
#   --window SECONDS    how long to watch the counters; by default, until Suricata next updates its statistics
#   --bios FILE         the BIOS settings, saved from Redfish (/redfish/v1/Systems/ID/Bios)
#   --site FILE         the site file with settings and waivers, or none; by default the sensor's /etc/suritune.conf
#   --suricata-version 8    also list what an upgrade to Suricata 8 would change; a breaking change is a failure
#   --strict            also fail if the result of a required check is unknown
#   --verbose           show every result with all details, including checks that pass
#   --format F          text (the default), json, junit, prometheus or html
#
# check changes nothing. It also works without root, and reports what it could not read as unknown.
# Exit status: 0 no check failed, 1 a check failed, 2 bad usage or unreadable input.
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
