%YAML 1.1
---
# Written by suritune. Suricata must include this file last: a later definition wins.
# A dotted key changes one value. A section that stands here whole replaces the main file's.

af-packet:
  - interface: ens2f1
    cluster-id: 100
    cluster-type: cluster_qm
    defrag: yes
    threads: 17
    tpacket-v3: yes
    ring-size: 32768
    xdp-filter-file: /usr/lib/suricata/ebpf/xdp_filter.bpf
    xdp-mode: driver
    bypass: yes
  - interface: ens6f1
    cluster-id: 101
    cluster-type: cluster_qm
    defrag: yes
    threads: 17
    tpacket-v3: yes
    ring-size: 32768
    xdp-filter-file: /usr/lib/suricata/ebpf/xdp_filter.bpf
    xdp-mode: driver
    bypass: yes
  - interface: ens2f1
    cluster-id: 100
    cluster-type: cluster_qm
    defrag: yes
    threads: 17
    tpacket-v3: yes
    ring-size: 32768
    xdp-filter-file: /usr/lib/suricata/ebpf/xdp_filter.bpf
    xdp-mode: driver
    bypass: yes
  - interface: ens6f1
    cluster-id: 101
    cluster-type: cluster_qm
    defrag: yes
    threads: 17
    tpacket-v3: yes
    ring-size: 32768
    xdp-filter-file: /usr/lib/suricata/ebpf/xdp_filter.bpf
    xdp-mode: driver
    bypass: yes
  - interface: default
threading:
  set-cpu-affinity: yes
  cpu-affinity:
    - management-cpu-set:
        cpu: ["0", "18", "36", "54"]
    - worker-cpu-set:
        cpu: ["1-17", "19-35", "37-53", "55-71"]
        mode: exclusive
stream.bypass: yes
stream.reassembly.depth: 1mb
app-layer.protocols.tls.encryption-handling: bypass
flow.hash-size: 4194304
flow.prealloc: 1048576
flow.memcap: 8gb
stream.memcap: 4gb
stream.reassembly.memcap: 32gb
defrag.memcap: 1gb
runmode: workers
# Name no interface on Suricata's command line, so that it follows the order of these entries.
