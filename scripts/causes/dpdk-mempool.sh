# The mempool needs a buffer for each descriptor of each queue, and its cache may have at most 512.
import causes/shared/log

cause 'DPDK refuses the size of the mempool or its cache' certain answers-start order=2198
signs=('mempool size is likely too small' 'mempool cache size requires a positive number')

remedy() {
  advise "In suricata.yaml, under dpdk.interfaces, set 'mempool-cache-size: auto'. On Suricata 8, also set 'mempool-size: auto'. On Suricata 7, raise mempool-size. $START_AGAIN"
}
