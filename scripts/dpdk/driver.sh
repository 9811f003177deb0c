recommend 'Bind the NIC to vfio-pci, with the IOMMU on' required per-capture by-hand method=dpdk
read_from='/sys/bus/pci/devices/SUBJECT/driver and iommu_group'
expected='a driver through which DPDK can use the NIC, also after a reboot'
import advice/methods/dpdk

judge() {
  local bound=${PORT[bound]-}
  if [[ ${PORT[kind]-} == software ]]; then
    not_applicable 'this is a virtual DPDK device, which needs no binding'
  elif [[ -z $bound && -n ${PORT[assumed]-} ]] && needs_binding; then
    unmet 'a new NIC is bound to its kernel driver, through which DPDK cannot use it'
  elif ! need PORT.bound; then
    return
  elif needs_binding; then
    unmet "the NIC's driver is $bound, through which DPDK cannot use it"
  elif [[ $bound != *@(vfio|uio)* ]]; then
    met "DPDK uses the NIC through $bound, which needs no binding"
  elif [[ $bound == *uio* && ${PORT[iommu]-} == DMA* ]]; then
    unmet "the NIC is bound to $bound while the IOMMU translates its addresses, so the NIC cannot write packets to memory"
  elif need MACHINE.kept_at_boot && [[ " ${MACHINE[kept_at_boot]} " != *\ @(any|"${CAPTURE[interface]}")\ * ]]; then
    caution "no file was found that binds the NIC to $bound at boot, so Suricata would not start after a reboot"
  else
    met "the NIC is bound to $bound"
  fi
}

fix() {
  local command
  [[ $verdict != unknown ]] || return 0
  binding_command command "${CAPTURE[interface]}"
  [[ ${PORT[iommu]-} != none ]] ||
    advise "vfio-pci needs an IOMMU, and this NIC has none. Enable VT-d or AMD-Vi in the BIOS, add 'intel_iommu=on iommu=pt' to the kernel command line, and reboot."
  advise "Stop Suricata, and run '$command'. The binding lasts across reboots. The kernel then has no interface for this NIC, so make sure that nothing else uses it."
}
