# Apply a plan: show each change, ask for confirmation, save the old value, then set and verify the new one.
#
# Examples:
#   sudo suritune apply --dry-run                    show the steps without changing anything
#   sudo suritune apply                              ask, then apply
#   sudo suritune apply --only nic.rss-key --yes --allow link-reset
#   sudo suritune apply --plan approved.json --persist --revert-after 300
#   sudo suritune apply --restore                    restore tuning that was lost
#   sudo suritune apply --tuned tuned.json --only tune    apply only what 'suritune tune' recommends
#
# Options:
#   --dry-run               only show the steps
#   --yes                   do not ask for confirmation; disruptive steps still need --allow
#   --allow LIST            allow the disruptive steps link-reset, restart, inline-outage, addressed-port
#   --persist               store all settings for the next boot, change the kernel command line, and stop
#                           the network manager from managing the capture interfaces
#   --no-persist            store nothing, not even a profile; you must then configure the NICs at boot yourself
#   --restore               instead of a new plan, restore the settings of earlier runs that the sensor has lost
#   --managed               do not edit suricata.yaml, because a template writes it; add --include to Suricata's unit
#   --force-boot-line       with --persist, change the kernel command line even with grubby or systemd-boot (untested)
#   --revert-after SECONDS  undo this run unless you run 'suritune confirm' within this time
#   --plan FILE             run only the steps in this output of 'suritune plan --format json'; refused if the
#                           machine has changed
#   --tuned, --with, --accept-lost-alerts    as for 'suritune plan'
#   --interface, --capture, --profile, --only, --reserve, --rate    as for 'suritune plan'
#   --flows, --memory, --cannot-set, --window, --site               as for 'suritune plan'
#
# If a run sets any part of a profile, its settings are stored, so they survive a reboot or a driver reload.
# If the driver refuses an advised step, that step is skipped. If a step that the profile needs fails, the run is
# undone, and apply offers the next best design for the NIC. apply never reboots. 'suritune revert' undoes the changes.
# Exit status: 0 done or nothing to do, 1 failed, 2 refused to start and changed nothing,
# 3 you must make some changes to Suricata's configuration yourself.
import apply/apply

main() {
  local name
  parse_options 'dry-run yes allow+ persist no-persist restore managed force-boot-line revert-after= plan= interface+ capture= profile= only+ reserve+ rate= flows= memory= cannot-set+ tuned= with+ accept-lost-alerts window= site=' \
    0 "$@"
  vet_consents
  option_number revert-after 1 86400
  [[ -z ${OPTION['force-boot-line']-} || -n ${OPTION[persist]-} ]] || usage_error '--force-boot-line needs --persist'
  [[ -z ${OPTION[persist]-} || -z ${OPTION['no-persist']-} ]] || usage_error '--persist and --no-persist cannot be used together'
  [[ -z ${OPTION[restore]-} ]] || for name in "${!OPTION[@]}"; do
    [[ $name == @(restore|managed|dry-run|yes|allow|revert-after|window) ]] || usage_error "--restore does not create a plan, so it cannot be used with --$name"
  done
  apply_plan "$@"
}
