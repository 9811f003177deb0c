cause 'TCP checksums are bad' certain answers-alerts stage=reassembly order=510
signs=(tcp.invalid_checksum)
reported_by=drops.truncation

detect() {
  need_counters decoder.tcp && too_many "${COUNTER['lost/checksums']-0}" "${COUNTER['decoder.tcp']-0}" 'TCP packets' "$CHECKSUM_LIMIT" &&
    unmet "$share have a bad checksum, and are left out of reassembly"
}

remedy() {
  caused_by nic.offloads
  advise "A sender on the same host or hypervisor uses checksum offload: run 'ethtool -K PORT tx off' there. If you cannot, set stream.checksum-validation to no, which lets an attacker insert segments that the target discards."
}
