# GRO and LRO merge packets into ones that the other port cannot send, so TCP stalls. Turn them off on both ports.
import model/forwarding

cause 'Merged packets are too large to forward' likely answers-ips per-capture method=af-packet typical_percent=60 order=3220
signs=('Message too long')
explains=(send-failed unsent)

detect() {
  is_inline || [[ -n ${LOG['said_send-failed']-} ]] || return 0
  has gro "${PORT[offloads_on]-}" || has lro "${PORT[offloads_on]-}" || return 0
  unmet "${CAPTURE[interface]} forwards packets, and has GRO or LRO on"
}

remedy() { advise "Run 'ethtool -K ${CAPTURE[interface]} gro off lro off', and the same on the other interface. No restart is needed."; }
