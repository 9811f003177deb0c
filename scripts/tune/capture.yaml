%YAML 1.1
---
# The Suricata that reads a capture for tune/capture.sh. It loads no rules, and follows a flow only until it knows its protocol.
runmode: single
unix-command: {enabled: no}
stats: {enabled: yes, interval: 86400, decoder-events: yes}
vlan: {use-for-tracking: no}
mpm-algo: ac
spm-algo: bm
max-pending-packets: 64
defrag: {hash-size: 1024}
host: {hash-size: 64}
flow: {memcap: 256mb, prealloc: 100}
stream: {memcap: 128mb, prealloc-sessions: 16, checksum-validation: yes, reassembly: {memcap: 128mb, depth: 16kb}}
outputs:
  - eve-log: {enabled: yes, filename: counters.json, types: [stats]}
  - eve-log: {enabled: no, filename: flows.json, types: [flow]}
  - pcap-log: {enabled: no, filename: copy, limit: 16gb, mode: normal, use-stream-depth: no, honor-pass-rules: no}
