%YAML 1.1
---
# Written by suritune. Suricata must include this file last: a later definition wins.
# A dotted key changes one value. A section that stands here whole replaces the main file's.

af-packet:
  - interface: eth3
    cluster-id: 100
    cluster-type: cluster_cpu
    defrag: yes
    threads: 4
    ring-size: 131072
  - interface: default
threading:
  set-cpu-affinity: yes
  cpu-affinity:
    management-cpu-set:
      cpu: ["0-3", "8-11"]
    worker-cpu-set:
      cpu: ["4-7"]
      mode: exclusive
flow.hash-size: 524288
flow.prealloc: 131072
flow.memcap: 1gb
stream.memcap: 1gb
stream.reassembly.memcap: 4gb
defrag.memcap: 256mb
runmode: workers
