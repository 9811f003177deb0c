# The huge pages of a NUMA node, which is the target. A key is their size in KiB, and its value their number.
# DPDK does not start without them, so a run that sets them is stored.
setting huge-pages 14 live volatile profile

huge_pages_describe() { by_write "/sys/devices/system/node/node$1/hugepages/hugepages-$2kB/nr_hugepages" "$3"; }

# A page that is in use when the number is lowered counts as surplus, and goes when it is freed.
huge_pages_read() {
  local pool=/sys/devices/system/node/node$1/hugepages/hugepages-$2kB
  read_kernel_file "$2" "$pool/nr_hugepages" || { lacking=yes && return; }
  ! read_kernel_file surplus "$pool/surplus_hugepages" || now=("$2" $((now[1] - now[3])))
}
