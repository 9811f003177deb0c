import advice/nic
recommend 'Turn ARP and IPv6 off on the capture interface' advised per-port by-apply
needs=(PORT.addressed PORT.arp PORT.ipv6)
read_from='ip address show SUBJECT'
expected='no IP address, and ARP, IPv6 and IP forwarding off, so that the interface sends nothing'

# A bond speaks for its members.
use_speaker() {
  speaker=$subject
  ! is_in_bond || speaker=${PORT[master]}
  use PORT "$speaker"
}

# With AF_XDP the kernel sees no packet, and Suricata turns ARP on at each start.
arp_is_harmless() { [[ ${PORT[arp]} == off ]] || reads_own_queue; }

judge() {
  local speaker voices=() text
  use_speaker
  need "${needs[@]}" || return
  [[ ${PORT[addressed]} == no ]] || voices+=('an IP address or a route')
  arp_is_harmless || voices+=('ARP on')
  [[ ${PORT[ipv6]} == off ]] || voices+=('IPv6 on')
  [[ ${PORT[forwarding]-} != on ]] || voices+=('IP forwarding on')
  listed text "${voices[@]}"
  [[ $speaker != "$subject" ]] || speaker='the interface'
  if [[ ${PORT[gateway]-} == yes ]]; then
    unmet "$speaker carries the machine's own traffic to a gateway"
  elif [[ -n $text ]]; then
    unmet "$speaker has $text, so the sensor can reply to mirrored packets"
  elif need PORT.forwarding; then
    met "$speaker has no IP address, and ARP and IPv6 are off"
    [[ ${PORT[arp]} == off ]] || found="$speaker has no IP address, and IPv6 is off"
  fi
}

fix() {
  local speaker
  use_speaker
  # These would cut off whoever reaches the machine through the port, so they are never a command to paste.
  if [[ ${PORT[addressed]} == yes ]]; then
    advise "Use a dedicated interface for capture. If nothing needs the addresses and routes of $speaker, or of a VLAN or bridge on top of it, remove them from the network configuration. Then check again."
    return
  fi
  [[ ${PORT[ipv6]} == off ]] || want sysctl "net/ipv6/conf/$speaker/disable_ipv6" value 1
  [[ ${PORT[forwarding]-} != on ]] || want sysctl "net/ipv4/conf/$speaker/forwarding" value 0
  arp_is_harmless || want link "$speaker" arp off
}
