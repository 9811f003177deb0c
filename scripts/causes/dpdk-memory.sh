# DPDK takes its packet buffers from huge pages on the NIC's NUMA node. Reserve them before Suricata starts.
import causes/shared/log

cause 'DPDK has too few huge pages' likely answers-start order=2195
signs=('DPDK EAL initialization error' 'No free 2048 kB hugepages reported' 'rte_pktmbuf_pool_create failed with code 12')

remedy() {
  advise "Reserve huge pages on the NIC's NUMA node: 'suritune apply --capture dpdk --interface ${SAID_PORT:-PCI-ADDRESS} --only dpdk.hugepages'. Check that /dev/hugepages is mounted, and that Suricata starts as root. $START_AGAIN"
  ask_for 'grep . /sys/devices/system/node/node*/hugepages/*/free_hugepages' 'the free huge pages of each NUMA node'
}
