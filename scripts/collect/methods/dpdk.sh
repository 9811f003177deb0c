# The NICs as the PCI bus shows them, because the kernel has no interface for a NIC that DPDK uses. And the huge pages.
#   commands/dpdk/devices      ADDRESS VENDOR:DEVICE NODE DRIVER IOMMU, with - for none
#   commands/dpdk/huge-pages   NODE KIB TOTAL FREE
#   commands/dpdk/at-boot      `huge-pages`, `binding ADDRESS` or `binding any`; then `end` if every file could be read
import collect/ports-persistence core/port-names

dpdk_collect() {
  local folder=$SNAPSHOT/commands/dpdk pid wanted=${OPTION[capture]-} bound
  bound=("$ROOT"/sys/bus/pci/drivers/@(vfio-pci|uio_pci_generic|igb_uio)/*:*)
  for pid in "${SURICATA_PIDS[@]}"; do
    read_arguments "$pid" && [[ ${LAUNCH[method]} == DPDK ]] && wanted=dpdk
  done
  [[ $wanted == dpdk || ${#bound[@]} != 0 || ${OPTION[interface]-} =~ $PCI_ADDRESS ]] && mkdir -p -- "$folder" || return 0
  list_pci_nics >"$folder/devices" 2>/dev/null
  list_huge_pages >"$folder/huge-pages" 2>/dev/null
  list_boot_settings >"$folder/at-boot" 2>/dev/null
}

list_pci_nics() {
  local device class vendor model node driver iommu
  for device in "$ROOT"/sys/bus/pci/devices/*; do
    read -r class <"$device/class" || continue
    [[ $class == 0x02* ]] || continue
    read -r vendor <"$device/vendor"
    read -r model <"$device/device"
    read -r node <"$device/numa_node" || node=-1
    real_folder driver "$device/driver" || driver=-
    if [[ ! -d $device/iommu_group ]]; then
      iommu=-
    elif ! read -r iommu <"$device/iommu_group/name" && ! read -r iommu <"$device/iommu_group/type"; then
      iommu=unknown
    fi
    echo "${device##*/} ${vendor#0x}:${model#0x} $node ${driver##*/} $iommu"
  done
}

list_huge_pages() {
  local pool total free node size
  for pool in "$ROOT"/sys/devices/system/node/node+([0-9])/hugepages/hugepages-*kB; do
    node=${pool%/hugepages/*} size=${pool##*-}
    read -r total <"$pool/nr_hugepages" && read -r free <"$pool/free_hugepages" && echo "${node##*node} ${size%kB} $total $free"
  done
}

list_boot_settings() {
  local file files hidden
  list_boot_files
  for file in "$ROOT"/etc/{sysctl.conf,{sysctl,tmpfiles,modprobe}.d/*.conf,dpdk/{dpdk.conf,interfaces},suritune/settings} \
    "$ROOT"/etc/tuned/{,profiles/}*/tuned.conf "$ROOT/proc/cmdline"; do
    add_boot_file "$file"
  done
  for file in "$ROOT"/etc/driverctl.d/pci-*; do echo "binding ${file##*/pci-}"; done
  # shellcheck disable=SC2016 # awk's fields
  timeout 10 awk '
    /^[ \t]*[#;]/ { next }
    /nr_hugepages|(^|[ \t])hugepages=|^NR_(2M|1G)_PAGES=[1-9]|dpdk-hugepages|^huge-pages\t/ { found["huge-pages"] }
    /devbind|vfio.pci[ .]ids=|driver_override|(vfio-pci|uio_pci_generic|igb_uio)\/(bind|new_id)/ { found["binding any"] }
    $1 == "pci" && FILENAME ~ /dpdk\/interfaces$/ { found["binding " $2] }
    END { for (line in found) print line }' "${files[@]}" /dev/null && [[ -z $hidden ]] && echo end
}
