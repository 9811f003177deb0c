import causes/shared/forwarding

cause 'Packets cannot be sent on to the other interface' certain answers-ips stage=forwarding order=920
signs=(capture.afpacket.send_errors capture.tx_errors)
reported_by=drops.forwarding

detect() { detect_fault 'could not be sent on'; }

remedy() {
  caused_by nic.offloads nic.mtu nic.link suricata.inline
  advise "suricata.log has the reason for the first failed send. 'Message too long' means offloads or unequal MTUs. 'No buffer space available' means that the transmit queue of the copy-iface is full: check its link, speed and pause frames."
}
