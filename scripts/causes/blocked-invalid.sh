import causes/shared/forwarding

cause 'Packets that do not fit their TCP session are blocked' certain answers-ips stage=forwarding order=950
signs=(ips.drop_reason.stream_error ips.drop_reason.decode_error ips.drop_reason.defrag_error)
reported_by=drops.forwarding

detect() { detect_strays; }

remedy() {
  caused_by drops.capture drops.traffic drops.wrong-thread suricata.inline
  advise "Check that both directions of each flow cross this pair, and that it drops no packets. 'stats.stream-events: yes' counts each kind of invalid packet. To pass them on, set stream.drop-invalid to no, which lets an attacker evade stream rules."
}
