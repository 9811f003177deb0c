import causes/shared/forwarding

title='An exception policy blocks whole flows'
reported_by=drops.forwarding
order=960
stage=forwarding
certainty=likely

detect() { detect_strays; }

remedy() { with_cause blocked-midstream remedy; }
