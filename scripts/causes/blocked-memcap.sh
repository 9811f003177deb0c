import causes/shared/forwarding

cause 'Packets are blocked at a memcap' certain answers-ips stage=forwarding order=900
signs=(ips.drop_reason.flow_memcap ips.drop_reason.stream_memcap ips.drop_reason.stream_reassembly)
reported_by=drops.forwarding

detect() {
  detect_fault 'were blocked by no rule'
  detect_strays
}

remedy() {
  caused_by drops.memcaps
  advise "Raise the memcap that drops.memcaps names. To let such traffic through uninspected instead, set that memcap's memcap-policy to pass-packet."
}
