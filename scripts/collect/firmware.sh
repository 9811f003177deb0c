# DIMMs, the cards' PCIe links, and what Linux shows of the BIOS.
import core/cpus core/words collect/ports

# No program here takes a second on a sound machine.
FIRMWARE_TIMEOUT=10

collect_firmware() {
  local cpuinfo='' files=() addresses=() address
  [[ ! -f $SNAPSHOT/proc/cpuinfo ]] || read -r -d '' cpuinfo <"$SNAPSHOT/proc/cpuinfo"
  # What a guest sees of all this is the hypervisor's invention.
  [[ $cpuinfo != *' hypervisor'* ]] || return 0
  for address in "${COLLECTED_PCI[@]}"; do
    list_card_files "$address" && addresses+=("$address")
  done
  list_attribute_files
  keep "${files[@]}" "$ROOT"/sys/devices/system/{cpu/smt/control,node/has_memory}
  record platform describe_platform
  record dmidecode describe_dimms
  ((${#addresses[@]} == 0)) || record lspci describe_links "${addresses[@]}"
  [[ $cpuinfo != *GenuineIntel* ]] || read_prefetch_register
  return 0
}

# Adds to `files`, by real paths: the folder above a card's is its slot.
list_card_files() {
  local device
  real_folder device "$ROOT/sys/bus/pci/devices/$1" || return
  files+=("$device"/{{current,max}_link_{speed,width},link/l{0s,1}_aspm,iommu_group/type,numa_node,vendor,device}
    "${device%/*}"/max_link_{speed,width})
}

# Adds to `files` the attributes that data/bios.tsv names. The others include tags and the owner's name.
list_attribute_files() {
  local found=("$ROOT"/sys/class/firmware-attributes/*/attributes/*/current_value) file name known=
  ((${#found[@]})) || return 0
  while IFS=$'\t' read -r _ _ _ name _; do known+=" ${name//[^[:alnum:]]/}"; done <"$SCRIPTS/data/bios.tsv"
  for file in "${found[@]}"; do
    name=${file%/*} name=${name##*/} name=${name//[^[:alnum:]]/}
    [[ -n $name ]] && has "${name,,}" "${known,,}" && files+=("$file")
  done
}

describe_platform() {
  local file users guests=0
  [[ -d $ROOT/sys/class ]] || return
  count_paths iommus "$ROOT"/sys/class/iommu/*
  count_paths iommu_tables "$ROOT"/sys/firmware/acpi/tables/@(DMAR|IVRS)
  count_paths passed_through "$ROOT"/sys/bus/pci/drivers/vfio-pci/*:*
  count_paths sriov_devices "$ROOT"/sys/bus/pci/devices/*/virtfn[0]
  for file in "$ROOT"/sys/module/kvm_@(intel|amd)/refcnt; do
    read -r users <"$file" && [[ $users == +([0-9]) ]] && guests=$users
  done
  echo "guests=$guests"
}

count_paths() { echo "$1=$(($# - 1))"; }

describe_dimms() {
  local table=$ROOT/sys/firmware/dmi/tables/DMI
  if [[ ! -e $table ]]; then
    echo 'the firmware has no SMBIOS table' >&2
  elif [[ ! -r $table ]]; then
    echo 'dmidecode needs root' >&2
  elif ! hash dmidecode 2>/dev/null; then
    echo 'dmidecode is not installed' >&2
  else
    timeout "$FIRMWARE_TIMEOUT" dmidecode --type 4,16,17 | awk '
      /^Handle / { wanted = /type (4|16|17),/ }
      wanted && /^(Handle |$)/
      wanted && /^\t(Version|Status|Use|Number Of Devices|Array Handle|Size|(Bank )?Locator|Type):/
      wanted && /^\t(Speed|Configured (Memory|Clock) Speed|Memory Technology):/'
    return
  fi
  return 1
}

# Only the link's registers are kept: the rest holds the card's serial number, which is often its MAC address.
describe_links() {
  local address
  hash lspci || return
  for address; do
    timeout "$FIRMWARE_TIMEOUT" lspci -A linux-sysfs -O "sysfs.path=$ROOT/sys/bus/pci" -D -n -vv -s "$address"
  done | awk '/^[0-9a-f]+:/ || /^\t+(Lnk(Cap|Ctl|Sta)|NUMA node):/'
}

# Reading an MSR interrupts its CPU, so this asks the first housekeeping one. It never loads the msr module.
read_prefetch_register() {
  local cpus=$ROOT/sys/devices/system/cpu online='' isolated='' tickless='' housekeeping device
  {
    read -r online <"$cpus/online"
    read -r isolated <"$cpus/isolated"
    read -r tickless <"$cpus/nohz_full"
  } 2>/dev/null
  cpus_without housekeeping "$online" "$isolated" "$tickless"
  device=$ROOT/dev/cpu/${housekeeping%% *}/msr
  [[ -z $housekeeping || ! -r $device ]] || record prefetch-msr read_register "$device" $((0x1a4))
}

read_register() {
  timeout "$FIRMWARE_TIMEOUT" dd if="$1" bs=8 count=1 skip="$2" iflag=skip_bytes status=none | od -An -tx8
}
