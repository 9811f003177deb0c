import causes/shared/forwarding

cause 'Packets that the capture delivers badly are blocked' certain answers-ips stage=forwarding order=910
signs=(ips.drop_reason.nfq_error ips.drop_reason.capture_error)
reported_by=drops.forwarding

detect() { detect_fault 'were blocked by no rule'; }

remedy() { advise 'Read suricata.log: the capture method delivers packets that Suricata cannot take.'; }
