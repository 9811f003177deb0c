# The CPUs of Suricata's threads. The target is an instance. Keys: management, workers, and workers/PORT
# for a set of one port's own (Suricata 8), whose values are CPU lists; and order, the ports of the
# entries in the order in which they must take their CPUs (Suricata 7).
import core/methods settings/yaml
setting cpu-affinity 112 restart

cpu_affinity_describe() {
  local instance=$1 cpus sets='under threading.cpu-affinity' method
  describe_yaml_edit "$instance" 'under threading' threading. set-cpu-affinity yes
  while shift && (($#)); do
    cpus="[\"${2//,/\", \"}\"]"
    case $1 in
      management) describe_yaml_edit "$instance" "in management-cpu-set $sets" 'threading.*' cpu "$cpus" ;;
      workers) describe_yaml_edit "$instance" "in worker-cpu-set $sets" 'threading.*' cpu "$cpus" mode exclusive ;;
      order)
        fact method SURICATA "$instance" method && method=${METHOD_CALLED[$method]} || method=$USUAL_METHOD
        by_yaml_edit "$instance" "under ${METHOD["$method/entries"]}" "list the entries in the order ${2//,/, }"
        [[ $method != "$USUAL_METHOD" ]] ||
          by_hand "A repeated entry must be a copy of the first. Start Suricata with --$method and no interface name."
        ;;
      workers/*)
        by_yaml_edit "$instance" "$sets" 'write the sets as a map, without a dash before their names'
        describe_yaml_edit "$instance" "in the entry for ${1#*/} $sets.worker-cpu-set.interface-specific-cpu-set" \
          'threading.*' interface "${1#*/}" cpu "$cpus" mode exclusive
        ;;
    esac
    shift
  done
  describe_includes "$instance"
}
