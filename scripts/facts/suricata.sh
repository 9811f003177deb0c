# The running Suricatas, their configuration and the machine's packet sockets.
import parse/suricata facts/machine

facts_suricata() {
  [[ -f $SNAPSHOT/commands/suricata/instances ]] || return 0
  FACT_MAKER=facts/suricata load_facts parse_suricatas
  [[ -z ${MACHINE[suricata_note]-} ]] || add_note "${MACHINE[suricata_note]}"
  if [[ -n ${MACHINE[suricatas]+set} && -z ${MACHINE[suricatas]} ]]; then
    add_note "Suricata is not running here, so its settings and the traffic cannot be checked. To see a full example report, run 'make demo' in the source directory."
  fi
}
