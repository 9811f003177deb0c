# From hwloc. CPU lists are ascending numbers apart by spaces.
# MACHINE
#   topology                      yes, where the rest of these are known
#   topology_cpus, topology_nodes, topology_sockets    the online CPUs, the nodes, the sockets
#   topology_cores                how many
#   topology_smt                  the most threads that a core has online
#   topology_described            yes for a machine that was described to hwloc, not read
#   topology_distances            yes or no: whether the firmware gives distances between nodes
# CPU_NODE, CPU_SOCKET, CPU_L3, CPU_SIBLINGS    by CPU; siblings include the CPU itself
# NODE_CPUS, NODE_MEMORY          by node; a node may lack either
# SOCKET_CPUS                     by socket
# L3_CPUS, L3_BYTES               by L3 cache, numbered from 0
# PORT_NODE, PORT_PCI             by interface, where the XML shows it; PCI is "ADDRESS VENDOR:DEVICE"
import parse/hwloc

declare -gA CPU_NODE=() CPU_SOCKET=() CPU_L3=() CPU_SIBLINGS=() NODE_CPUS=() NODE_MEMORY=()
declare -gA SOCKET_CPUS=() L3_CPUS=() L3_BYTES=() PORT_NODE=() PORT_PCI=()

facts_topology() {
  local xml=$SNAPSHOT/commands/hwloc.xml why='' dumped=("$SNAPSHOT"/sys/devices/system/cpu/cpu*/topology)
  if [[ -n $TOPOLOGY_XML ]]; then
    # hwloc reads its older formats itself, once what a paste added around the XML is gone.
    xml=$WORK/hwloc.xml
    read_utf8 "$TOPOLOGY_XML" | awk '/<topology/ { inside = 1; sub(/^.*<topology/, "<topology") } inside
      /<\/topology>/ { exit }' >"$WORK/brought.xml"
    hwloc_xml --input "$WORK/brought.xml" --input-format xml >"$xml" 2>"$WORK/error"
    case $? in
      0) ;;
      127) require lstopo-no-graphics ;;
      *) die "${TOPOLOGY_XML#./}: hwloc cannot read this XML; it is cut off, damaged or from a newer hwloc" ;;
    esac
  elif [[ ! -s $xml && ${#dumped[@]} != 0 ]]; then
    xml=$WORK/hwloc.xml
    hwloc_xml --input "$SNAPSHOT" --input-format fsroot >"$xml" 2>"$WORK/error" ||
      (($? != 127)) || why='hwloc is not installed'
  elif [[ -f $xml.error ]]; then
    why='hwloc failed, or is not installed'
  fi
  [[ ! -s $xml ]] || XML=$xml parse_with facts/topology
  [[ -n ${MACHINE[topology]-} ]] ||
    MACHINE[gap_topology]="${why:-the snapshot holds no topology}; install hwloc, then audit the sensor itself"
}
