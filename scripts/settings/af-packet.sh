# A port's entry under af-packet. The target is a capture, and keys are the entry's own.
# The key `entries` (1) merges repeated entries for the port into the first.
import settings/yaml
setting af-packet 111 restart

af_packet_describe() {
  local instance interface entries
  fact instance CAPTURE "$1" suricata
  fact interface CAPTURE "$1" interface
  fact entries CAPTURE "$1" entries
  shift
  [[ $entries != 0 ]] || by_yaml_edit "$instance" 'under af-packet' "add the entry '- interface: $interface'"
  if [[ $1 == entries ]]; then
    by_yaml_edit "$instance" 'under af-packet' "keep only the first entry for $interface"
    shift 2
  fi
  (($# == 0)) || describe_yaml_edit "$instance" "in the af-packet entry for $interface" 'af-packet.*' "$@"
  describe_includes "$instance"
}
