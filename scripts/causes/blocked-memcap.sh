import causes/shared/forwarding

title='Packets are blocked at a memcap'
question=ips
signs=(ips.drop_reason.flow_memcap ips.drop_reason.stream_memcap ips.drop_reason.stream_reassembly)
reported_by=drops.forwarding
order=900
stage=forwarding
certainty=certain

detect() {
  detect_fault 'were blocked by no rule'
  detect_strays
}

remedy() {
  caused_by drops.memcaps
  advise "Raise the memcap that drops.memcaps names. To let such traffic through uninspected instead, set that memcap's memcap-policy to pass-packet."
}
