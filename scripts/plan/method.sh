# --capture: the sensor as it would be with that capture method. It shares make_plan's variables.
import advice/methods/{af-xdp,dpdk} facts/view facts/yaml-keys plan/asked

# What stays true of a capture under any method.
METHOD_FREE_FACTS=(suricata interface ports profile pinned inline nodes copy_mode copy_iface worker_cpus traffic_pps traffic_bps)

view_with_method() {
  local port capture title
  for port in ${MACHINE[ports]}; do
    ! is_pci_address "$port" || [[ -z ${MACHINE[assumed_suricata]-} ]] || : "${OPTION[capture]:=dpdk}"
  done
  [[ -n ${OPTION[capture]-} ]] || return 0
  title=${METHOD["${OPTION[capture]}/title"]}
  [[ -z ${MACHINE[assumed_suricata]-} ]] || choose SURICATA suricata method "$title"
  for capture in ${MACHINE[captures]-}; do
    use_capture "$capture"
    [[ ${CAPTURE[method]} == "${OPTION[capture]}" ]] || switch_capture "$capture"
  done
  [[ -n ${MACHINE[assumed_suricata]-}$switched ]] || return 0
  vet_ports_for_method
  [[ ${OPTION[capture]} != dpdk ]] || detach_ports
  for capture in $switched; do find_entries_of "$capture"; done
}

switch_capture() {
  local key kept=() other former
  [[ -z ${OPTION[only]-} ]] || die "a change from ${SURICATA[method]} to $title needs the whole plan, so it cannot be made with --only"
  [[ ${CAPTURE[filtered]-} != yes ]] || die "$1 has a capture filter, which $title does not support" 'remove the filter first'
  [[ ${CAPTURE[ports]} == "${CAPTURE[interface]}" ]] || die "$1 is a bond, which suritune plans only for AF_PACKET"
  [[ -z ${PORT[detached]-} ]] || die "the kernel has no interface for $1" \
    "stop Suricata, run 'driverctl unset-override $1', and plan again with --interface and the NIC's name"
  for other in ${SURICATA[captures]}; do
    has "$other" "${MACHINE[captures]}" || die "one Suricata has one capture method, so plan $other together with $1"
  done
  for key in "${METHOD_FREE_FACTS[@]}"; do [[ -z ${CAPTURE[$key]+set} ]] || kept+=("$key" "${CAPTURE[$key]}"); done
  former=${CAPTURE[method]}
  replace CAPTURE "$1" "${kept[@]}"
  choose CAPTURE "$1" former_method "$former" method "${OPTION[capture]}"
  choose SURICATA "${CAPTURE[suricata]}" method "$title"
  switched+=" $1"
}

vet_ports_for_method() {
  local port
  for port in ${MACHINE[ports]}; do
    use_port "$port"
    [[ ${OPTION[capture]} == dpdk ]] || ! is_pci_address "$port" || die "$title needs the name of a kernel interface, not the PCI address $port"
    ! reads_own_queue || [[ -z ${PORT[master]-} ]] || die "suritune plans a bond, and so --tap, only for AF_PACKET"
    [[ ${OPTION[capture]} == af-xdp ]] || continue
    [[ ${MACHINE[ports]} == "$port" ]] || die 'one Suricata can capture only one interface with AF_XDP' \
      'run a Suricata for each interface, and plan each with --interface and --reserve'
    ! is_inline || die 'AF_XDP cannot forward packets, so it cannot be inline'
    ((${PORT[mtu]-1500} <= XDP_LARGEST_MTU)) || die "the MTU of $port is ${PORT[mtu]}, and AF_XDP cannot capture jumbo frames"
  done
}

# DPDK names each NIC by its PCI address, and sets its hash and queues itself.
detach_ports() {
  local port name key address kept ports=() peer bound
  for port in ${MACHINE[ports]}; do
    use_port "$port"
    address=${PORT[pci]-$port} kept=() name=${PORT[capture]-$address}
    is_pci_address "$address" || die "DPDK needs the PCI address of $port, which is unknown" \
      'for a NIC that is not installed yet, write --interface ADDRESS:NODE, such as 0000:3b:00.0:0'
    for key in node driver pci_id queues_hashable speed mtu virtual iommu profile assumed capture; do
      [[ -z ${PORT[$key]-} ]] || kept+=("$key" "${PORT[$key]}")
    done
    bound=${PORT[bound]-}
    [[ -n ${PORT[assumed]-}$bound ]] || bound=${PORT[driver]-unknown}
    use CAPTURE "${PORT[capture]-$port}"
    if is_inline; then
      fact peer PORT "${CAPTURE[copy_iface]}" pci || peer=${CAPTURE[copy_iface]}
      choose CAPTURE "$name" copy_mode "${CAPTURE[copy_mode]}" copy_iface "$peer"
    fi
    [[ -z ${PORT[capture]-} ]] || choose CAPTURE "$name" interface "$address" ports "$address"
    replace PORT "$address" "${kept[@]}"
    choose PORT "$address" pci "$address" kind physical detached yes
    [[ -z $bound ]] || choose PORT "$address" bound "$bound"
    ports+=("$address")
    if needs_binding; then
      binding_command key "$address"
      UNBOUND+=("$key")
      assumptions+=("First bind $port to vfio-pci with '$key'. suritune never takes a NIC from the kernel.")
    fi
  done
  choose MACHINE - ports "${ports[*]}"
}

# The new method's section may have an entry for the interface already, and one for the defaults.
find_entries_of() {
  local at method=${OPTION[capture]} entry name
  use_capture "$1"
  choose CAPTURE "$1" entries 1
  for ((at = 0; ; at++)); do
    entry=${METHOD["$method/entries"]}.$at
    name=${CONFIG["$entry.interface"]-}
    [[ -n $name ]] || break
    [[ $name != "${CAPTURE[interface]}" ]] || choose CAPTURE "$1" entry "$entry"
    [[ $name != default ]] || choose CAPTURE "$1" entry_default "$entry"
  done
}

print_method_steps() {
  local capture values
  [[ ${OPTION[capture]-$USUAL_METHOD} != "$USUAL_METHOD" || -n $switched ]] && [[ -n ${MACHINE[assumed_suricata]-}$switched ]] || return 0
  [[ -z ${OPTION[only]-} ]] || return 0
  for capture in ${MACHINE[captures]}; do
    use_capture "$capture"
    values=(start-with "--${OPTION[capture]}")
    ! is_inline || values+=(copy-mode "${CAPTURE[copy_mode]}" copy-iface "${CAPTURE[copy_iface]}")
    [[ -z ${PORT[detached]-} || ${PORT[mtu]-1500} == 1500 ]] || values+=(mtu "${PORT[mtu]}")
    print_asked suricata.running "$capture" 'Choose the capture method' "--capture is ${OPTION[capture]}" \
      want "${OPTION[capture]}" "$capture" "${values[@]}"
    # Suricata overwrites all flags as it starts, and never restores them. A step lets a revert do that.
    [[ ${OPTION[capture]} != af-xdp ]] ||
      print_asked suricata.running "$capture" "Set the interface's flags" 'Suricata sets the same flags when it starts AF_XDP' \
        want link "${CAPTURE[interface]}" promisc on arp on multicast off
    [[ ${CAPTURE[former_method]-} != af-xdp || -n ${PORT[detached]-} ]] ||
      print_asked suricata.running "$capture" 'Stop deferring interrupts' 'busy polling has left its sysfs values behind' want_no_deferral
  done
}

want_no_deferral() {
  local file
  for file in gro_flush_timeout napi_defer_hard_irqs; do want file "/sys/class/net/${CAPTURE[interface]}/$file" value 0; done
}
