import causes/shared/forwarding

cause 'An exception policy blocks whole flows' likely answers-ips stage=forwarding order=960
signs=(ips.drop_reason.exception_policy_flow_drop)
reported_by=drops.forwarding

detect() { detect_strays; }

remedy() { with_cause blocked-midstream remedy; }
