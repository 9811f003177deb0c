import advice/isolation advice/nic advice/persistence
recommend "Make the port's settings survive a reboot" advised per-port by-apply
needs=(PORT.driver)
read_from='systemd units and .link files, udev rules, network hooks and rc.local'
expected='a file that reapplies each setting that is not the default'

declare -gA TOPICS=([channels]='queue count' [rss]='RSS key' [irq]='interrupt affinity' [ring]='ring size'
  [coalesce]=moderation [pause]='pause setting' [flags]='ATR flag' [offloads]=offloads [mtu]=MTU)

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
    not_applicable 'whoever makes a virtual port chooses how it starts, so a change cannot be told from a default'
    return
  fi
  find_changed
  all_settings_seen
  if ((${#changed[@]} == 0)); then
    not_applicable "no setting is known to differ from the driver's own"
    return 0
  fi
  need MACHINE.persistence || return 0
  find_lost
  for topic in "${lost[@]}"; do names+=("${TOPICS[$topic]}"); done
  listed text "${names[@]}"
  [[ -z $text ]] || unmet "nothing was found that would restore its $text"
  listed text "${files[@]}"
  met "its settings are reapplied by $text"
}

fix() {
  advise "Run 'suritune apply --persist --only nic.persistent', or put the commands that tuned $subject in an enabled systemd unit of Type=oneshot, with Before=suricata.service and After=sys-subsystem-net-devices-${subject//-/\\x2d}.device."
}
