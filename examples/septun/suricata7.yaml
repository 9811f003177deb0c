%YAML 1.1
---
# Written by suritune. Suricata must include this file last: a later definition wins.
# A dotted key changes one value. A section that stands here whole replaces the main file's.

af-packet:
  - interface: p1p1
    cluster-id: 100
    cluster-type: cluster_flow
    defrag: yes
    threads: 12
    tpacket-v3: yes
    ring-size: 16384
  - interface: p3p1
    cluster-id: 101
    cluster-type: cluster_flow
    defrag: yes
    threads: 12
    tpacket-v3: yes
    ring-size: 16384
  - interface: p1p1
    cluster-id: 100
    cluster-type: cluster_flow
    defrag: yes
    threads: 12
    tpacket-v3: yes
    ring-size: 16384
  - interface: p3p1
    cluster-id: 101
    cluster-type: cluster_flow
    defrag: yes
    threads: 12
    tpacket-v3: yes
    ring-size: 16384
  - interface: default
threading:
  set-cpu-affinity: yes
  cpu-affinity:
    - management-cpu-set:
        cpu: ["0", "14", "28", "42"]
    - worker-cpu-set:
        cpu: ["2-13", "16-27", "30-41", "44-55"]
        mode: exclusive
flow.hash-size: 1048576
flow.prealloc: 262144
flow.memcap: 2gb
stream.memcap: 2gb
stream.reassembly.memcap: 8gb
defrag.memcap: 512mb
runmode: workers
# Name no interface on Suricata's command line, so that it follows the order of these entries.
