import advice/config facts/yaml-keys

recommend 'List each interface once under af-packet' required per-capture by-apply from-yaml method=af-packet
needs=(SURICATA.config CAPTURE.entries)
read_from='ss -0 -e, and the af-packet entries for SUBJECT'
expected='the interface has one af-packet entry and one fanout group'

judge() {
  local copies=${CAPTURE[socket_groups]-1} asked_id
  # Without the sockets: batches of workers share a group only if the first entry has an id and several threads.
  if [[ -z ${CAPTURE[socket_groups]-} ]]; then
    entry_value asked_id cluster-id && [[ ${CAPTURE[threads_asked]-} != 1 ]] || copies=${CAPTURE[batches]-1}
  fi
  if ((copies > 1 && CAPTURE[entries] > 1)); then
    unmet "every packet is inspected $copies times, because each of the ${CAPTURE[entries]} af-packet entries starts separate workers"
  elif ((CAPTURE[entries] > 1 && ${CAPTURE[batches]-2} == 1)); then
    unmet "${CAPTURE[entries]} af-packet entries name this interface, and all but the first are ignored"
  elif ((CAPTURE[entries] > 1)); then
    judge_repeats
  fi
  ((CAPTURE[entries] < 2)) || need CAPTURE.batches
  [[ ${SURICATA[captures]-} != *' '* ]] || need CAPTURE.ports
  find_captured_member && unmet "packets are inspected twice, because Suricata also captures the underlying interface $member"
  met 'each packet is inspected once'
}

# Every batch of workers takes the first entry's settings.
judge_repeats() {
  local keys key name first ignored=()
  read -ra keys <<<"${SURICATA[config_keys]-}"
  for key in "${keys[@]}"; do
    [[ $key =~ ^(af-packet\.[0-9]+)\.([^.]+)$ && ${BASH_REMATCH[1]} != "${CAPTURE[entry]-}" ]] || continue
    [[ ${CONFIG["${BASH_REMATCH[1]}.interface"]-} == "${CAPTURE[interface]}" ]] || continue
    name=${BASH_REMATCH[2]}
    entry_value first "$name"
    [[ ${CONFIG[$key]-} == "$first" ]] || ignored+=("'$name: ${CONFIG[$key]-}'")
  done
  ((${#ignored[@]})) || return 0
  listed key "${ignored[@]}"
  unmet "a repeated entry sets $key, but its workers use the settings of the first entry"
}

# A bond, bridge or VLAN device delivers what its port has delivered already.
find_captured_member() {
  local other
  for other in ${SURICATA[captures]-}; do
    fact member CAPTURE "$other" interface && [[ $other != "$subject" ]] && has "$member" "${CAPTURE[ports]-}" && return
  done
  return 1
}

fix() {
  local threads=${LAYOUT_CAPTURE[threads]-${CAPTURE[threads]-}}
  if find_captured_member; then
    advise_edit 'under af-packet' "keep the entry for either $subject or $member, and remove the other entry"
    advise 'If the command that starts Suricata names the removed interface, remove it there too.'
  fi
  ((CAPTURE[entries] < 2)) || want af-packet "$subject" entries 1 ${threads:+threads "$threads"}
}
