# CPUs, caches and nodes, from hwloc.
import parse/hwloc core/input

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
      *) die "${TOPOLOGY_XML#./}: hwloc cannot read this XML; it is truncated, damaged or from a newer hwloc" ;;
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
    MACHINE[gap_topology]="${why:-the snapshot has no topology}; install hwloc, then run the audit on the sensor"
}
