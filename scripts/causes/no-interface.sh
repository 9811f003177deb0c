# The stock configuration names eth0, which few machines have. Write the real name.
import causes/shared/log

cause 'The capture interface does not exist' certain answers-start order=2120
signs=(
  'failed to find interface: No such device'
  'Unable to find iface'
  'No interface found in config for af-packet'
  'Failure when trying to get MTU via ioctl'
)

detect() {
  logged no-interface no-interface-named || warned_early || return 0
  ask_for 'ip -br link' 'what the interfaces are called'
}

# Suricata asks for the MTU long before it opens the interface, so a log that is cut short has only this warning.
# libpcap's `any` is no device, and works all the same.
warned_early() {
  [[ ${LOG[state]-} == @(unknown|failed) && ${LOG['port_no-mtu']-} != any && -z ${LOG[said_error]-} ]] && ! has_reason || return
  certainty=likely
  logged no-mtu
}

remedy() {
  advise "Write a name that 'ip -br link' shows${SAID_PORT:+, in place of $SAID_PORT,} as 'interface' in the capture section of suricata.yaml. Check -i in the unit, /etc/default/suricata and /etc/sysconfig/suricata too. $START_AGAIN"
  advise "A container sees the machine's interfaces only on the host's network."
}
