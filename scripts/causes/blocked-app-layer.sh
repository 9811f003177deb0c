import causes/shared/forwarding

title='Flows that a parser gives up on are blocked'
question=ips
signs=(ips.drop_reason.applayer_error)
reported_by=drops.forwarding
order=940
stage=forwarding
certainty=certain

detect() { detect_strays; }

remedy() {
  advise "The 'anomaly' events of eve.json name the protocol and the hosts. To let such flows through, with rules on the raw stream only, set app-layer.error-policy to ignore."
}
