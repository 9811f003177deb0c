import causes/shared/forwarding

cause 'Flows that a parser gives up on are blocked' certain answers-ips stage=forwarding order=940
signs=(ips.drop_reason.applayer_error)
reported_by=drops.forwarding

detect() { detect_strays; }

remedy() {
  advise "The 'anomaly' events of eve.json name the protocol and the hosts. To let such flows through, with rules on the raw stream only, set app-layer.error-policy to ignore."
}
