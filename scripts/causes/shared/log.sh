# What the causes share that Suricata's log, the journal or the kernel's log shows. See data/log-messages.tsv.

START_AGAIN="Then start Suricata again."
READ_LOG='tail -n 50 /var/log/suricata/suricata.log'

# logged KIND...: finds the cause where the log has one of these, and quotes the first. Sets SAID and SAID_PORT.
logged() {
  find_message "$@" || return
  unmet "the log says: $SAID"
}

# As `logged`, for what Suricata can run without.
logged_warning() {
  find_message "$@" || return
  if has_ended_badly && ! has_reason; then unmet "the log says: $SAID"; else caution "the log says: $SAID"; fi
}

find_message() {
  local kind ports
  for kind; do
    SAID=${LOG[said_$kind]-} ports=${LOG[ports]-}
    [[ $ports != *' '* ]] || ports=''
    SAID_PORT=${LOG[port_$kind]-$ports}
    [[ $SAID_PORT != *[!A-Za-z0-9_.:@-]* ]] || SAID_PORT=''
    [[ -z $SAID ]] || return 0
  done
  return 1
}

has_ended_badly() { [[ ${LOG[state]-} == @(failed|died) ]]; }

# Whether a message that has a cause of its own says why Suricata did not start, or died.
has_reason() { [[ ${LOG[explained]-} == yes ]]; }

# The log is of one Suricata, whose configuration may be among the inputs.
use_logged_suricata() {
  local instances
  names instances SURICATA
  use_suricata "${instances[0]-}"
}
