# One Suricata cannot capture two interfaces with AF_XDP, and a driver refuses XDP at a large MTU.
import causes/shared/log

cause 'The kernel refuses an AF_XDP socket' certain answers-start order=2199
signs=('Failed to create socket: Invalid argument' 'failed to create umem')

remedy() {
  case ${SAID,,} in
    *umem* | *'not permitted'*) advise "Start Suricata as root, with LimitMEMLOCK=infinity in its unit. Each worker locks 16 MiB. $START_AGAIN" ;;
    *busy*) advise "Another program uses AF_XDP or XDP on this interface. Stop it. $START_AGAIN" ;;
    *) advise "In suricata.yaml, under af-xdp, list only one interface, and remove force-xdp-mode and force-bind-mode. Set the interface's MTU to 1500. $START_AGAIN" ;;
  esac
}
