# What the checks of an inline pair share. They set `peer` to the other interface.
import advice/verdict facts/yaml-keys

# One mode applies to the whole process. With both ips and other ports, Suricata 7 takes IPS and Suricata 8 does not.
judge_engine_mode() {
  local capture mode interface any_ips='' others=() engine=IDS
  for capture in ${SURICATA[captures]-}; do
    fact mode CAPTURE "$capture" copy_mode
    fact interface CAPTURE "$capture" interface
    if [[ $mode == ips ]]; then any_ips=yes; else others+=("$interface"); fi
  done
  [[ -z $any_ips ]] || ((${#others[@]} && SURICATA[major] >= 8)) || engine=IPS
  [[ ${CAPTURE[copy_mode]} != ips || ${#others[@]} == 0 ]] || judge_mixed_modes
  # The default is on, but a pasted part may only lack the key.
  is_true "${CONFIG['livedev.use-for-tracking']-${SURICATA[config_whole]-yes}}" || return 0
  # From 7.0.5 on, IPS mode turns that setting off.
  [[ $engine == IDS || ${SURICATA[version]-} == 7.0.[0-4]?([!0-9]*) ]] || return 0
  unmet 'livedev.use-for-tracking is on, so the two directions of each connection are tracked as separate flows'
  splits_flows=yes
}

judge_mixed_modes() {
  local text
  listed text "${others[@]}"
  if [[ $engine == IDS ]]; then
    unmet "Suricata ${SURICATA[major]} runs with IPS mode off, because it also captures $text without 'copy-mode: ips'"
  elif [[ $text != "$peer" ]]; then
    caution "Suricata 7 treats $text as inline too, and Suricata 8 turns IPS mode off when only some interfaces are in ips mode"
  fi
  [[ $text == "$peer" ]] || advise "Run a separate Suricata for the interfaces that are not in ips mode."
}

# Binds PEER and PEER_PORT to the capture on the other port.
find_peer() {
  local interface
  for peer_capture in ${SURICATA[captures]-}; do
    fact interface CAPTURE "$peer_capture" interface
    [[ $interface == "$peer" ]] || continue
    declare -gn PEER=${TABLES["CAPTURE/$peer_capture"]} PEER_PORT=${TABLES["PORT/$peer"]-NO_FACTS}
    return
  done
  return 1
}
