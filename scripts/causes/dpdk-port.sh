# DPDK finds a NIC only if it is bound to vfio-pci, and only if its poll-mode driver is installed.
import causes/shared/log

cause 'DPDK does not find the NIC' certain answers-start order=2196
signs=('interface not found: No such device')

remedy() {
  advise "Check the PCI address under dpdk.interfaces in suricata.yaml; the default file names 0000:3b:00.0. Bind the NIC with 'driverctl set-override ${SAID_PORT:-PCI-ADDRESS} vfio-pci', which needs the IOMMU. Install the NIC's poll-mode driver (a librte-net-* package on Debian). $START_AGAIN"
  ask_for 'lspci -D -k -d ::0200' 'the PCI address and the driver of each NIC'
}
