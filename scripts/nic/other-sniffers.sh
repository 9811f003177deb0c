recommend 'Stop other sniffers on the capture interface' advised per-port by-hand method=af-packet
needs=(MACHINE.sniffers PORT.ifindex)
read_from='ss -0 -p'
expected="no packet sockets on the interface except Suricata's"

# Fills `programs` with those that have a socket on the port, on its bond, or on every port.
find_programs() {
  local index master socket sockets name pid
  programs=()
  fact master PORT "${PORT[master]-}" ifindex
  for index in "${PORT[ifindex]}" $master 0; do
    read -ra sockets <<<"${PACKET_SOCKETS[$index]-}"
    for socket in "${sockets[@]}"; do
      # A socket for a rare protocol is handed next to nothing. systemd-networkd has one for LLDP on every port.
      [[ $socket == *:@(all|ip|ipv6) ]] || continue
      name=${socket%:*} pid=${name##*:} name=${name%:*}
      if [[ $name == '?' ]]; then name='an unknown program (only root can see its name)'; else name+=" (pid $pid)"; fi
      [[ "|${programs[*]/%/|}" == *[\ \|]"$name|"* ]] || programs+=("$name")
    done
  done
}

judge() {
  local programs names
  find_programs
  listed names "${programs[@]}"
  [[ -z $names ]] || unmet "the interface is also read by $names"
  met 'no other program has a packet socket on the interface'
}

fix() {
  advise "Exclude $subject in the configuration of DHCP clients and LLDP daemons. Stop any tcpdump that is still running. If you need a second capture program, such as Zeek, give it separate CPUs."
}
