import advice/nic
recommend 'Keep the capture port silent' advised per-port by-apply
needs=(PORT.addressed PORT.arp PORT.ipv6)
read_from='ip address show SUBJECT'
expected='no address, no ARP, no IPv6 and no routing'

# A bond speaks for its members.
use_speaker() {
  speaker=$subject
  ! is_in_bond || speaker=${PORT[master]}
  use PORT "$speaker"
}

judge() {
  local speaker voices=() text
  use_speaker
  need "${needs[@]}" || return
  [[ ${PORT[addressed]} == no ]] || voices+=('an address or a route')
  [[ ${PORT[arp]} == off ]] || voices+=('ARP on')
  [[ ${PORT[ipv6]} == off ]] || voices+=('IPv6 on')
  [[ ${PORT[forwarding]-} != on ]] || voices+=('IP forwarding on')
  listed text "${voices[@]}"
  [[ $speaker != "$subject" ]] || speaker=it
  if [[ ${PORT[gateway]-} == yes ]]; then
    unmet "$speaker carries the machine's own traffic to a gateway"
  elif [[ -n $text ]]; then
    unmet "$speaker has $text, so the machine can answer what is mirrored to it"
  elif need PORT.forwarding; then
    met "$speaker has no address, and ARP and IPv6 are off"
  fi
}

fix() {
  local speaker
  use_speaker
  # These would cut off whoever reaches the machine through the port, so they are never a command to paste.
  if [[ ${PORT[addressed]} == yes ]]; then
    advise "Capture on a port of its own. If nothing needs the addresses and routes on $speaker or on top of it, remove them from the network configuration, then audit again."
    return
  fi
  [[ ${PORT[ipv6]} == off ]] || want sysctl "net/ipv6/conf/$speaker/disable_ipv6" value 1
  [[ ${PORT[forwarding]-} != on ]] || want sysctl "net/ipv4/conf/$speaker/forwarding" value 0
  [[ ${PORT[arp]} == off ]] || want link "$speaker" arp off
}
