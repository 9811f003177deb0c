# What reports/picture.jq needs of the machine, for a plan and for an audit alike.
import core/records

print_cpus() {
  local cpu
  for cpu in ${MACHINE[topology_cpus]-}; do
    print_record cpu "$cpu" "${CPU_SOCKET[$cpu]-}" "${CPU_NODE[$cpu]-}" "${CPU_SIBLINGS[$cpu]-$cpu}"
  done
}
