recommend "Reserve huge pages on the NIC's NUMA node" required per-capture by-apply method=dpdk
needs=(CAPTURE.entries CAPTURE.threads MACHINE.huge_pages)
read_from='/sys/devices/system/node/node*/hugepages, and mempool-size and mtu under dpdk.interfaces'
expected="enough huge pages for the mempools on the NIC's NUMA node, also after a reboot"
import advice/methods/dpdk core/port-names

judge() {
  local bytes needed usable place=${PORT[node]:+NUMA node ${PORT[node]}}
  need_primary || return
  if has_eal_option no-huge; then
    caution 'the EAL option no-huge is set, so DPDK uses small pages, which is slower'
    advise 'Reserve huge pages. Then, in suricata.yaml, under dpdk.eal-params, remove no-huge, and restart Suricata.'
    return
  fi
  # Without the NIC's node, pages on any node would count.
  [[ -n ${PORT[node]-} ]] || ! is_pci_address "${CAPTURE[interface]}" || need PORT.bound || return
  count_pools bytes read
  count_huge_pages "${PORT[node]-}"
  show_bytes needed "$bytes"
  show_bytes usable "${HUGE[usable]}"
  if ((bytes > HUGE[usable] || HUGE[total] == 0)); then
    unmet "Suricata would not start again: its mempools need $needed of huge pages, and ${place:-the machine} has $usable for them"
  elif need MACHINE.kept_at_boot && ! has huge-pages "${MACHINE[kept_at_boot]}"; then
    caution 'no file was found that reserves the huge pages at boot, so Suricata would not start after a reboot'
  fi
  met "${place:-the machine} has $usable of huge pages for Suricata's mempools"
}

fix() {
  want_huge_pages stored
  ((${#steps[@]} == 0)) || advise "'suritune apply' reserves them again at each boot. If you run the command yourself, also run it at boot, before Suricata starts."
}
