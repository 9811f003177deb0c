# A port's flags. Keys: promisc, arp, multicast (on, off).
setting link 22 live port volatile

link_describe() { by_command ip link set dev "$@"; }

link_read() {
  local flags promisc=off arp=on multicast=off
  link_flags flags "$1" || return
  ! has PROMISC "$flags" || promisc=on
  ! has NOARP "$flags" || arp=off
  ! has MULTICAST "$flags" || multicast=on
  ! has promisc "${*:2}" || now+=(promisc "$promisc")
  ! has arp "${*:2}" || now+=(arp "$arp")
  ! has multicast "${*:2}" || now+=(multicast "$multicast")
}
