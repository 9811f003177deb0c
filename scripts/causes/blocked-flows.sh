import causes/shared/forwarding

title='An exception policy blocks whole flows'
question=ips
signs=(ips.drop_reason.exception_policy_flow_drop)
reported_by=drops.forwarding
order=960
stage=forwarding
certainty=likely

detect() { detect_strays; }

remedy() { with_cause blocked-midstream remedy; }
