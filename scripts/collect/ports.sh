# The ports as sysfs, ethtool and ip show them, and the machine's interrupts.
#
# For later stages:
#   COLLECTED_PORTS    the capture interfaces and all under them; where there are none, the physical ports
#   COLLECTED_PCI      their devices' addresses
import core/port-names collect/ports-persistence

# A card whose firmware has hung can hold ethtool for ever.
PORT_TIMEOUT=15

COLLECTED_PORTS=() COLLECTED_PCI=()

collect_ports() {
  local net=$ROOT/sys/class/net named physical=() stacked=() files=() port
  local -A kept=()
  read -ra named <<<"${OPTION[interface]-}"
  for port in "$net"/*/device; do
    port=${port%/*}
    [[ ! -e $port/device ]] || physical+=("${port##*/}")
  done

  COLLECTED_PORTS=() COLLECTED_PCI=()
  for port in "${named[@]}"; do
    is_port "$port" || is_pci_device "$port" || has "$port" "${OPTION['interface.optional']-}" || refuse_port "$port" "${physical[@]}"
  done
  for port in "${named[@]}" "${CAPTURE_INTERFACES[@]}"; do add_collected_port "$port"; done
  if ((${#COLLECTED_PORTS[@]} + ${#COLLECTED_PCI[@]} == 0)); then
    for port in "${physical[@]}"; do is_virtual_function "$port" || add_collected_port "$port"; done
  fi

  # Interfaces on top of a port are kept too: an address on one of them makes the port an addressed one.
  stacked=("$net"/*/lower_*)
  stacked=("${stacked[@]%/*}")
  for port in "${COLLECTED_PORTS[@]}" "${physical[@]}" "${stacked[@]##*/}"; do list_port_files "$port"; done
  keep "${files[@]}" "$ROOT"/proc/{interrupts,irq/default_smp_affinity} \
    "$ROOT"/proc/irq/+([0-9])/{smp,effective}_affinity_list

  mkdir -p -- "$SNAPSHOT/commands/ports" "${COLLECTED_PORTS[@]/#/$SNAPSHOT/commands/ports/}"
  for port in "${COLLECTED_PORTS[@]}"; do ask_ethtool "$port"; done
  record ports/ip summarise_ip
  record ports/persistence find_persistence
  return 0
}

is_port() { is_port_name "$1" && [[ -d $net/$1 ]]; }
is_pci_device() { is_pci_address "$1" && [[ -d $ROOT/sys/bus/pci/devices/$1 ]]; }
is_virtual_function() { [[ -e $net/$1/device/physfn ]]; }

add_collected_port() {
  local lower
  ! is_pci_device "$1" || has "$1" "${COLLECTED_PCI[*]}" || COLLECTED_PCI+=("$1")
  is_port "$1" && ! has "$1" "${COLLECTED_PORTS[*]}" || return 0
  COLLECTED_PORTS+=("$1")
  for lower in "$net/$1"/lower_*; do add_collected_port "${lower##*/lower_}"; done
}

# Adds to `files`, by their real paths, so that the snapshot has the shape of sysfs. No address is among them.
list_port_files() {
  local folder device
  is_port "$1" && [[ -z ${kept[$1]-} ]] && real_folder folder "$net/$1" || return 0
  kept[$1]=yes
  files+=("$net/$1" "$folder"/{ifindex,mtu,flags,carrier,speed,uevent} "$folder"/lower_*)
  if has "$1" "${COLLECTED_PORTS[*]}"; then
    files+=("$folder"/{bonding/{mode,slaves,all_slaves_active},bonding_slave/state}
      "$folder"/queues/rx-*/{rps_cpus,rps_flow_cnt}
      "$ROOT"/proc/sys/net/{ipv6/conf/"$1"/disable_ipv6,ipv4/conf/"$1"/forwarding})
  fi
  real_folder device "$folder/device" || return 0
  files+=("$folder/device" "$device/driver")
  [[ ${device##*/} != virtio+([0-9]) ]] || device=${device%/*}
  [[ ${device##*/} == +([0-9a-f]):??:??.? ]] || return 0
  files+=("$device"/{numa_node,vendor,device})
  has "$1" "${COLLECTED_PORTS[*]}" || return 0
  files+=("$device"/{*.*.+([0-9])/driver,msi_irqs/*,sriov_numvfs})
  has "${device##*/}" "${COLLECTED_PCI[*]}" || COLLECTED_PCI+=("${device##*/}")
}

# One time limit covers all of a port's questions, which halves the forks.
ask_ethtool() {
  local folder=$SNAPSHOT/commands/ports/$1 group
  timeout --kill-after=1 "$PORT_TIMEOUT" "$BASH" "$SCRIPTS/collect/ports-ethtool.sh" "$folder" "$WORK/ethtool" "$@" \
    </dev/null &>/dev/null && return
  for group in driver link offloads channels ring coalesce pause rss fields rules flags; do
    [[ -s $folder/$group || -s $folder/$group.error ]] ||
      echo "the NIC did not answer within $PORT_TIMEOUT seconds" >"$folder/$group.error"
  done
}

# Lines of PORT WORD [VALUE], then `end`. They say that there is an address or a route, never which.
summarise_ip() {
  local text
  text=$(timeout "$PORT_TIMEOUT" ip -details -oneline -batch - <<<$'link show\naddress show\nroute show table all' 2>/dev/null) || {
    echo 'ip failed, or is not installed' >&2
    return 1
  }
  PORTS="${!kept[*]}" awk -f "$SCRIPTS/collect/ports-ip.awk" <<<"$text"
}
