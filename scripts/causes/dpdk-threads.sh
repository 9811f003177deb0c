# Each DPDK worker needs a CPU in worker-cpu-set, and an RX queue of the NIC.
import causes/shared/log

cause 'DPDK lacks a CPU or a queue for a worker' certain answers-start order=2197
signs=('DPDK runmode requires configured thread affinity' 'Interfaces requested more cores than configured')

remedy() {
  advise "In suricata.yaml, under threading, set 'set-cpu-affinity: yes', and list a CPU for each worker in worker-cpu-set. Or lower 'threads' under dpdk.interfaces. $START_AGAIN"
}
