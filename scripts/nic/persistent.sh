import advice/isolation advice/nic advice/persistence
recommend 'Make the ethtool settings persistent across reboots' advised per-port by-apply
needs=(PORT.driver)
read_from='systemd units and .link files, udev rules, network hooks and rc.local'
expected='a file that sets each changed setting again at boot'

declare -gA TOPICS=([channels]='queue count' [rss]='RSS key' [irq]='interrupt affinity' [ring]='RX ring size'
  [coalesce]='interrupt coalescing' [pause]='pause setting' [flags]='ATR flag' [offloads]=offloads [mtu]=MTU)

# A setting that was not read may be one that a reboot loses.
all_settings_seen() {
  need PORT.offloads PORT.mtu PORT.queues && need_settings channels_combined ring coalesce_usecs pause || return
  [[ ${DRIVER[atr]-} != flag ]] || need_settings flags || return
  ((PORT[queues] == 1)) || [[ ${DRIVER[key_settable]-} == no ]] || need_key || return
  all_interrupts_seen
}

# Some drivers hide their key. An output that has neither key nor hash function may be cut off.
need_key() {
  need_settings rss || return
  [[ -n ${PORT[rss_key]-}${PORT[rss_function]-}${PORT[rss_tableless]-} || ${DRIVER[key_settable]-shown} != shown ]] ||
    need_settings rss_key
}

judge() {
  local changed files lost text topic names=()
  if [[ ${PORT[virtual]-} == yes ]]; then
    not_applicable 'the defaults of a virtual interface depend on what created it, so suritune cannot tell which settings were changed'
    return
  fi
  find_changed
  all_settings_seen
  if ((${#changed[@]} == 0)); then
    not_applicable "no setting is known to differ from the driver's default"
    return 0
  fi
  need MACHINE.persistence || return 0
  find_lost
  for topic in "${lost[@]}"; do names+=("${TOPICS[$topic]}"); done
  listed text "${names[@]}"
  [[ -z $text ]] || unmet "no file was found that restores the $text after a reboot"
  listed text "${files[@]}"
  met "the settings are restored at boot by $text"
}

fix() {
  advise "Run 'suritune apply --persist --only nic.persistent'. Or put the commands that tuned $subject in a systemd unit, and enable the unit. The unit needs Type=oneshot, Before=suricata.service and After=sys-subsystem-net-devices-${subject//-/\\x2d}.device."
}
