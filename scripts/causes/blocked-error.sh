import causes/shared/forwarding

title='Packets that the capture delivers badly are blocked'
question=ips
signs=(ips.drop_reason.nfq_error ips.drop_reason.capture_error)
reported_by=drops.forwarding
order=910
stage=forwarding
certainty=certain

detect() { detect_fault 'were blocked by no rule'; }

remedy() { advise 'Read suricata.log: the capture method delivers packets that Suricata cannot take.'; }
