recommend 'Keep the DPDK port promiscuous (promisc)' required per-capture by-apply method=dpdk
needs=(CAPTURE.entries)
read_from='promisc under dpdk.interfaces'
expected='promiscuous mode on'
import advice/methods/dpdk

judge() {
  need_primary || return
  entry_is_on promisc yes || unmet 'promisc is off, so the NIC discards frames for other MAC addresses, and no counter shows it'
  met 'the port is promiscuous'
}

fix() { entry_is_on promisc yes || want dpdk "$subject" promisc true; }
