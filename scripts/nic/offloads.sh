import advice/lost-in-reset advice/nic
recommend 'Turn off GRO, LRO and other offloads (ethtool -K)' required per-port by-apply
needs=(PORT.offloads)
read_from='ethtool -k SUBJECT'
expected='GRO, LRO, hardware GRO and the segmentation offloads off'

MERGING=(gro lro rx-gro-hw)
# Suricata turns these off too as it starts.
SEGMENTING=(tso gso sg)
# The papers turn these off as well. They change no captured packet, so only a tuned sensor hears of them.
CHECKSUMS=(rx tx)

# Sorts the offloads that are on into `merging`, `others` and, where the driver allows no change, `fixed`.
sort_offloads() {
  local name minor=("${SEGMENTING[@]}")
  merging=() others=() fixed=()
  [[ ${PORT[profile]} == basic ]] || minor+=("${CHECKSUMS[@]}")
  for name in "${MERGING[@]}"; do
    offload_is_on "$name" || continue
    if has "$name" "${PORT[offloads_fixed]-}"; then fixed+=("$name"); else merging+=("$name"); fi
  done
  for name in "${minor[@]}"; do
    # Suricata's way of turning TSO off misses a variant that newer kernels have, which is idle without sg.
    [[ $name != tso ]] || offload_is_on sg || continue
    if offload_is_on "$name" && ! has "$name" "${PORT[offloads_fixed]-}"; then others+=("$name"); fi
  done
}

# Since Linux 4.16 every port lists it, near the end.
lists_hardware_gro() {
  has rx-gro-hw "${PORT[offloads_on]-} ${PORT[offloads_off]-}" || [[ ${MACHINE[kernel]-} == @(3.*|4.@([0-9]|1[0-5]).*) ]]
}

judge() {
  local merging others fixed names
  sort_offloads
  listed names "${merging[@]}" "${fixed[@]}"
  [[ -z $names ]] || unmet "packets are merged by $names, so Suricata sees large packets that were never on the wire"
  listed names "${others[@]}"
  [[ -z $names ]] || caution "the interface has $names on"
  lists_hardware_gro || unseen 'the list of offloads is truncated before rx-gro-hw (run the check on the sensor itself)'
  met 'no offload merges packets'
}

fix() {
  local merging others fixed name values=()
  sort_offloads
  for name in "${merging[@]}" "${others[@]}"; do values+=("$name" off); done
  want offload "$subject" "${values[@]}"
  ! has lro "${merging[*]}" || keep_table
  ((${#fixed[@]} == 0)) ||
    advise "The driver cannot turn off ${fixed[*]}. Change this on the hypervisor. In QEMU, give the device guest_tso4=off and guest_tso6=off."
}
