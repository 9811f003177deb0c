# Each interface, its driver, and which of them are judged.
import core/port-names facts/yaml-keys

facts_ports() {
  local captures capture interface named wanted=()
  read -ra captures <<<"${MACHINE[captures]-}"
  read -ra named <<<"${OPTION[interface]-}"
  for capture in "${captures[@]}"; do
    fact interface CAPTURE "$capture" interface && wanted+=("$interface")
  done
  parse_ports "${wanted[*]} ${named[*]}"
  place_ports
  [[ -n ${MACHINE[persistence]-} ]] ||
    MACHINE[gap_persistence]='some of the files that configure interfaces at boot could not be read; run the audit on the sensor, as root'
  for capture in "${captures[@]}"; do attach_capture "$capture"; done
  if [[ -n ${OPTION['interface.optional']-} ]]; then
    settle_optional_ports
    # A saved plan repeats its options, as if the command line gave them.
    OPTION[interface]=${named[*]}
  fi
  if ((${#named[@]})); then choose_ports "${named[@]}"; else choose_ports_of_captures; fi
  use_port ''
}

parse_ports() {
  local port part xml='' programs=() pasted=()
  for port in "${!PORT_PCI[@]}"; do
    [[ $port == *' '* ]] || xml+="$port ${PORT_PCI[$port]// /,} "
  done
  : >"$WORK/sysfs"
  [[ ! -d $SNAPSHOT/sys ]] || (
    cd "$SNAPSHOT" &&
      find sys/class/net sys/bus/pci/devices sys/devices \
        \( -path sys/devices/system -o -name statistics -o -name power \) -prune -o \
        -regextype posix-extended -regex '.*(/net/[^/]+(/device|/lower_[^/]+|/queues/rx-[0-9]+)?|/driver|/msi_irqs/[0-9]+)' \
        -printf '%p\t%l\n' | sort -V
  ) >"$WORK/sysfs" 2>/dev/null
  [[ ! -d $SNAPSHOT/pasted ]] || pasted=("$SNAPSHOT"/commands/ports/*/)
  pasted=("${pasted[@]%/}")
  [[ -s $WORK/sysfs || -d $SNAPSHOT/commands/dpdk || -f $SNAPSHOT/proc/interrupts || -n $xml${pasted[*]} ]] || return 0
  for part in parse/interrupts facts/{drivers,toeplitz,ports-{sysfs,interrupts,rss,pci},ports}; do
    programs+=(-f "$SCRIPTS/$part.awk")
  done
  # The last program runs last, once the others have set their tables up.
  LISTING=$WORK/sysfs WANTED=$1 XML_PORTS=$xml PASTED_PORTS=${pasted[*]##*/} parse_with parse/ethtool "${programs[@]}"
}

# Where the device does not name its node, hwloc's XML may, and a machine of one node leaves no doubt.
place_ports() {
  local ports port entry cpus lists
  names ports PORT
  for port in "${ports[@]}"; do
    use PORT "$port"
    if [[ ${MACHINE[topology_nodes]-} == +([0-9]) ]]; then
      PORT[node]=${MACHINE[topology_nodes]}
    elif [[ -z ${PORT[node]-} && -n ${PORT_NODE[$port]-} ]]; then
      PORT[node]=${PORT_NODE[$port]}
    fi
    [[ -n ${PORT[rps]-} ]] || continue
    lists=()
    for entry in ${PORT[rps_masks]}; do
      cpus_from_mask cpus "${entry#*:}" && lists+=("$cpus")
    done
    cpus_union cpus "${lists[@]}"
    PORT[rps_cpus]=$cpus
  done
}

# resolve_port INTERFACE: adds the ports that receive for it to the caller's `leaves`, and every interface
# on the way to `visited`.
resolve_port() {
  local members member
  has "$1" "${visited[*]}" && return
  visited+=("$1")
  if fact members PORT "$1" members; then
    for member in $members; do
      set_fact PORT "$member" master "$1"
      resolve_port "$member"
    done
  else
    leaves+=("$1")
  fi
}

attach_capture() {
  local interface port others leaves=() visited=()
  use CAPTURE "$1"
  interface=${CAPTURE[interface]-}
  if bypasses_kernel; then
    set_fact PORT "$interface" detached yes
    # DPDK gives its virtual devices names of their own.
    is_pci_address "$interface" || { set_fact PORT "$interface" kind software && set_fact PORT "$interface" virtual yes; }
  elif ! is_port_name "$interface"; then
    return 0
  fi
  resolve_port "$interface"
  set_fact CAPTURE "$1" ports "${leaves[*]}"
  for port in "${visited[@]}"; do
    fact others PORT "$port" captures || set_fact PORT "$port" capture "$1"
    set_fact PORT "$port" captures "${others:+$others }$1"
  done
}

# Makes `named` the site file's ports that this sensor has. A pattern picks only among the ports that Suricata reads,
# so it never takes in a management port.
settle_optional_ports() {
  local words word port absent=() leaves=() visited=() read_by_suricata before physical
  read -ra words <<<"${OPTION['interface.optional']}"
  for port in "${wanted[@]}"; do resolve_port "$port"; done
  read_by_suricata=("${visited[@]}") named=()
  for word in "${words[@]}"; do
    before=${#named[@]}
    if is_port_name "$word"; then
      [[ -z ${TABLES["PORT/$word"]-} ]] && ! may_imagine_ports || named+=("$word")
    else
      # shellcheck disable=SC2053  # it is a pattern
      for port in "${read_by_suricata[@]}"; do [[ $port != $word ]] || named+=("$port"); done
    fi
    ((${#named[@]} > before)) || absent+=("$word")
  done
  ((${#absent[@]})) || return 0
  MACHINE[absent_ports]=${absent[*]}
  add_ports_left_out
  # An audit may look at more than was asked. A plan may not change more.
  [[ -n ${OPTION[planning]-} && (-n ${MACHINE[added_ports]-} || ${#named[@]} == 0) ]] || return 0
  read -ra physical <<<"${MACHINE[all_ports]-}"
  refuse_port "${absent[0]}" "${physical[@]}"
}

# A name that matches nothing may be a typo for one of the ports that the other names leave out.
add_ports_left_out() {
  visited=()
  for port in "${named[@]}"; do resolve_port "$port"; done
  leaves=()
  for port in "${wanted[@]}"; do resolve_port "$port"; done
  ((${#leaves[@]})) || return 0
  MACHINE[added_ports]=${leaves[*]}
  named+=("${leaves[@]}")
}

# A plan may be for a server that has no cards yet.
may_imagine_ports() { [[ -n ${OPTION[planning]-} && -z ${MACHINE[all_ports]-} ]]; }

choose_ports_of_captures() {
  local capture ports port chosen=()
  for capture in "${captures[@]}"; do
    fact ports CAPTURE "$capture" ports
    for port in $ports; do has "$port" "${chosen[*]}" || chosen+=("$port"); done
  done
  MACHINE[ports]=${chosen[*]}
}

# The named ports, and only the captures that read them.
choose_ports() {
  local port capture readers physical all='' kept=() leaves=() visited=()
  read -ra physical <<<"${MACHINE[all_ports]-}"
  for port; do
    ! may_imagine_ports || add_table PORT "$port"
    [[ -n ${TABLES["PORT/$port"]-} ]] || refuse_port "$port" "${physical[@]}"
    resolve_port "$port"
  done
  MACHINE[ports]=${leaves[*]}
  for port in "${visited[@]}"; do
    fact readers PORT "$port" captures && all+=" $readers"
  done
  for capture in "${captures[@]}"; do
    if has "$capture" "$all"; then kept+=("$capture"); fi
  done
  [[ -z ${MACHINE[captures]+set} ]] || MACHINE[captures]=${kept[*]}
}
