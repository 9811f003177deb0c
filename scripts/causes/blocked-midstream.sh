import causes/shared/forwarding

cause 'Flows whose handshake was missed are blocked' certain answers-ips stage=forwarding order=930
signs=(ips.drop_reason.stream_midstream ips.blocked)
reported_by=drops.forwarding

detect() { detect_strays; }

remedy() {
  caused_by drops.capture drops.memcaps drops.traffic
  advise "Inline, the default exception-policy blocks every flow whose handshake Suricata missed: after a restart, after flow-timeouts, or where one direction takes another path. To pick such flows up, set stream.midstream to yes and stream.midstream-policy to ignore."
}
