# What the operator says of cards that cannot be seen: --driver, --mtu, --inline and --tap. It shares make_plan's variables.
import advice/methods/af-packet facts/drivers plan/asked facts/view

read_unfitted_options() {
  local name words word port named=''
  option_number mtu 68 65535
  [[ ${OPTION[driver]-x} =~ ^[A-Za-z0-9_-]{1,32}$ ]] ||
    die "--driver takes a driver's name, as 'ethtool -i' prints it, not '${OPTION[driver]}'"
  for name in inline tap; do
    option_words words "$name"
    ((${#words[@]} % 2 == 0)) || die "--$name takes two interfaces, such as eth1,eth2"
    for word in "${words[@]}"; do
      name_in port "$word"
      ! has "$port" "$named" || die "--$name: $port is named twice; an interface can be in one pair only"
      named+=" $port"
    done
  done
}

# The interfaces of a pair need no --interface of their own.
add_paired_ports() {
  local words word port
  read -ra words <<<"${OPTION[inline]-} ${OPTION[tap]-}"
  for word in "${words[@]}"; do
    name_in port "$word"
    [[ $word == "$port" && " ${OPTION[interface]-} " == *" $word"[\ :]* ]] || OPTION[interface]+=" $word"
  done
}

# pairs_of ARRAY inline|tap: the names, two by two.
pairs_of() {
  local _words _at
  option_words _words "$2"
  for _at in "${!_words[@]}"; do name_in "_words[_at]" "${_words[_at]}"; done
  read -ra "$1" <<<"${_words[*]}"
}

# Says which driver the port in use has, unless hwloc's XML has told.
assume_driver() {
  [[ -n ${OPTION[driver]-} && ${PORT[driver_known]-} != yes ]] || return 0
  if add_driver "${OPTION[driver]}"; then
    choose PORT "$1" driver "${OPTION[driver]}" driver_known yes
  else
    choose PORT "$1" driver "${OPTION[driver]}" driver_known no
    assume MACHINE - drivers_known "$(known_drivers)"
  fi
  use_port "$1"
  described+=("$1")
}

# vet_unfitted_options UNSEEN-PORT...
vet_unfitted_options() {
  local paired port
  [[ -z ${OPTION[mtu]-} ]] || (($#)) || die '--mtu is for a NIC that is not installed yet, and the MTU of each interface was read'
  [[ -z ${OPTION[driver]-} ]] || ((${#described[@]})) ||
    die '--driver is for a NIC that is not installed yet, and the driver of each interface was read'
  [[ -z ${OPTION[inline]-}${OPTION[tap]-} || -n ${MACHINE[assumed_suricata]-} ]] ||
    die '--inline and --tap are for interfaces that Suricata does not capture yet; the plan follows the pairs that run'
  pairs_of paired inline
  # Suricata 8 turns IPS mode off for such a mix, and Suricata 7 treats the passive interface as inline.
  for port in ${MACHINE[ports]}; do
    ((${#paired[@]} == 0)) || has "$port" "${paired[*]}" ||
      die "one Suricata cannot be inline and also capture $port passively" \
        "plan $port separately, for a Suricata of its own; --reserve keeps the two on different CPUs"
  done
}

# Both directions of a link must reach the same worker, so a TAP's two outputs are captured through one bond.
assume_pairs() {
  local ports at bond number=0 mtu
  pairs_of ports tap
  for ((at = 0; at < ${#ports[@]}; at += 2)); do
    while bond=bond$((number++)) && [[ -n ${TABLES["PORT/$bond"]-} ]]; do :; done
    fact mtu PORT "${ports[at]}" mtu
    choose PORT "$bond" mtu "${mtu:-1500}"
    choose PORT "${ports[at]}" master "$bond"
    choose PORT "${ports[at + 1]}" master "$bond"
  done
  pairs_of ports inline
  for at in "${!ports[@]}"; do
    choose CAPTURE "${ports[at]}" copy_mode ips copy_iface "${ports[at ^ 1]}"
  done
}

print_unfitted_steps() {
  local ports at port bond
  for port in ${MACHINE[ports]}; do
    use_port "$port"
    [[ ${OPTION[mtu]-1500} == 1500 || -z ${PORT[assumed]-} || -n ${PORT[detached]-} ]] ||
      print_asked nic.mtu "$port" 'Set the MTU' "--mtu is ${OPTION[mtu]}" want mtu "$port" mtu "${OPTION[mtu]}"
  done
  pairs_of ports inline
  [[ ${OPTION[capture]-$USUAL_METHOD} == "$USUAL_METHOD" ]] || ports=()
  for at in "${!ports[@]}"; do
    print_asked suricata.inline "${ports[at]}" 'Forward between an inline pair' "--inline pairs it with ${ports[at ^ 1]}" \
      want_forwarding "${ports[at]}" ips "${ports[at ^ 1]}"
  done
  pairs_of ports tap
  for ((at = 0; at < ${#ports[@]}; at += 2)); do
    fact bond PORT "${ports[at]}" master
    print_record bond "$bond"
    print_record note "Suricata captures ${ports[at]} and ${ports[at + 1]} through $bond, so that both directions of a flow reach one worker. \
Before the steps, make that bond, with both interfaces down: 'ip link add $bond up${OPTION[mtu]:+ mtu ${OPTION[mtu]}} promisc on type bond mode balance-rr', \
'ip link set ${ports[at]} master $bond' and 'ip link set ${ports[at + 1]} master $bond'."
  done
}
