# Carry out a plan: show each change, ask, journal the old value, write, and read it back.
#
# Examples:
#   sudo suritune apply --dry-run                    show the steps, and change nothing
#   sudo suritune apply                              ask, then apply
#   sudo suritune apply --only nic.rss-key --yes --allow link-reset
#   sudo suritune apply --plan approved.json --persist --revert-after 300
#   sudo suritune apply --restore                    put back tuning that has gone
#   sudo suritune apply --tuned tuned.json --only tune    just what 'suritune tune' recommends
#
# Options:
#   --dry-run               only show the steps
#   --yes                   do not ask; it gives none of the consents of --allow
#   --allow LIST            consent to link-reset, restart, inline-outage, addressed-port
#   --persist               store every setting, change the boot line, and take the ports from a network manager
#   --no-persist            store nothing, not even a profile; you then set the cards at boot yourself
#   --restore               make no plan, and put back what earlier runs set and the sensor has lost
#   --managed               a template writes suricata.yaml: leave it alone, and add --include to Suricata's unit
#   --force-boot-line       with --persist, also change it through grubby or systemd-boot, which are untested
#   --revert-after SECONDS  undo this run unless 'suritune confirm' follows in time
#   --plan FILE             run just the steps of this 'suritune plan --format json', if the machine is unchanged
#   --tuned, --with, --accept-lost-alerts    as for 'suritune plan'
#   --interface, --profile, --only, --reserve, --rate, --flows, --memory, --cannot-set, --window, --site    as for 'suritune plan'
#
# A run that sets any part of a profile is stored, so that the profile outlasts a reboot or a driver reload.
# An advised step that is refused is skipped. If a step that the profile needs fails, the run is undone, and the next
# design that the card allows is offered. It never reboots. 'suritune revert' undoes it later.
# Exit status: 0 done or nothing to do, 1 it failed, 2 it was refused and changed nothing,
# 3 changes of Suricata's configuration were held back for you to make.
import apply/apply

main() {
  local name
  parse_options 'dry-run yes allow+ persist no-persist restore managed force-boot-line revert-after= plan= interface+ profile= only+ reserve+ rate= flows= memory= cannot-set+ tuned= with+ accept-lost-alerts window= site=' \
    0 "$@"
  vet_consents
  option_number revert-after 1 86400
  [[ -z ${OPTION['force-boot-line']-} || -n ${OPTION[persist]-} ]] || usage_error '--force-boot-line needs --persist'
  [[ -z ${OPTION[persist]-} || -z ${OPTION['no-persist']-} ]] || usage_error '--persist and --no-persist exclude each other'
  [[ -z ${OPTION[restore]-} ]] || for name in "${!OPTION[@]}"; do
    [[ $name == @(restore|managed|dry-run|yes|allow|revert-after|window) ]] || usage_error "--restore makes no plan, and so takes no --$name"
  done
  apply_plan "$@"
}
