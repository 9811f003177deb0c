cause 'A CPU quota stops the workers' likely stage=capture-ring order=220
signs=(nr_throttled)
reported_by=drops.capture
explains=(overflow)
needs=(COUNTER.quota_throttled COUNTER.quota_periods)

detect() { is_throttled && evidence "its CPU quota stopped Suricata in ${COUNTER[quota_throttled]} of ${COUNTER[quota_periods]} periods"; }

remedy() {
  advise "Lift the CPU quota of Suricata's service or container (CPUQuota=, docker --cpus, a pod's CPU limit), and confine it with a CPU set instead."
}
