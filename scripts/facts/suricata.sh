# The running Suricatas, their configuration and the machine's packet sockets.
import parse/suricata facts/machine

facts_suricata() {
  [[ -f $SNAPSHOT/commands/suricata/instances ]] || return 0
  FACT_MAKER=facts/suricata load_facts parse_suricatas
  [[ -z ${MACHINE[suricata_note]-} ]] || add_note "${MACHINE[suricata_note]}"
  if [[ -n ${MACHINE[suricatas]+set} && -z ${MACHINE[suricatas]} ]]; then
    add_note "No Suricata is running here, so its settings and the traffic cannot be judged. In a checkout, 'make demo' shows a full report."
  fi
}
