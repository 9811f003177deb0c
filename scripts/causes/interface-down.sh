# Suricata does not bring an interface up. One without an address often stays down after a boot.
import causes/shared/log

cause 'The capture interface is down' certain answers-start order=2130
signs=('interface is down' 'failed to bind socket, iface is down' 'Network is down')

detect() { logged link-down; }

remedy() {
  advise "Bring it up with 'ip link set ${SAID_PORT:-INTERFACE} up', and have the network's configuration do so at boot. Start Suricata again if it has exited; a running one reopens the interface."
}
