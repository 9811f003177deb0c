recommend 'Keep other packet sockets off the port' advised per-port by-hand
needs=(MACHINE.sniffers PORT.ifindex)
read_from='ss -0 -p'
expected="no packet socket but Suricata's"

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
      if [[ $name == '?' ]]; then name='a program that only root can name'; else name+=" (pid $pid)"; fi
      [[ "|${programs[*]/%/|}" == *[\ \|]"$name|"* ]] || programs+=("$name")
    done
  done
}

judge() {
  local programs names
  find_programs
  listed names "${programs[@]}"
  [[ -z $names ]] || unmet "it is also read by $names"
  met 'no other program has a packet socket on it'
}

fix() {
  advise "Keep DHCP clients and LLDP daemons off $subject in their own configuration, and end any tcpdump left running. A second sensor that is meant to be there, such as Zeek, needs CPUs of its own."
}
