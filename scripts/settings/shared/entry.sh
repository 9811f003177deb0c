# An interface's entry in the section of a capture method. The target is a capture, and keys are the entry's own. Beside
# those, `entries` (1) merges repeated entries into the first, and `start-with` is the option that selects the method.
import core/methods facts/store settings/yaml

# describe_entry METHOD CAPTURE KEY VALUE...
describe_entry() {
  local instance interface entries method=$1 list=${METHOD["$1/entries"]}
  fact instance CAPTURE "$2" suricata
  fact interface CAPTURE "$2" interface
  fact entries CAPTURE "$2" entries
  shift 2
  [[ $entries != 0 ]] || by_yaml_edit "$instance" "under $list" "add the entry '- interface: $interface'"
  if [[ $1 == entries ]]; then
    by_yaml_edit "$instance" "under $list" "keep only the first entry for $interface"
    shift 2
  elif [[ $1 == start-with ]]; then
    by_yaml_edit "$instance" "under $list" "add '- interface: $interface' if it is missing, and remove the interfaces that Suricata must not capture"
    by_hand "Start Suricata with $2, in place of any other capture option."
    shift 2
  fi
  (($# == 0)) || describe_yaml_edit "$instance" "in the $method entry for $interface" "$list.*" "$@"
  describe_includes "$instance"
}
