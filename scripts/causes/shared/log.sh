# What the causes share that Suricata's log, the journal or the kernel's log shows. See data/log-messages.tsv.

START_AGAIN="Then start Suricata again."
READ_LOG='tail -n 50 /var/log/suricata/suricata.log'

# logged KIND...: finds the cause where the log has one of these, and quotes the first. Sets SAID, SAID_PORT and QUOTED.
logged() {
  find_message "$@" || return
  unmet "$QUOTED"
}

logged_by_name() { logged "$cause"; }

# As `logged`, for what Suricata can run without.
logged_warning() {
  find_message "$@" || return
  if has_ended_badly && ! has_reason && [[ -z ${LOG[said_error]-} ]]; then unmet "$QUOTED"; else caution "$QUOTED"; fi
}

find_message() {
  local kind ports
  for kind; do
    SAID=${LOG[said_$kind]-} ports=${LOG[ports]-}
    [[ $ports != *' '* ]] || ports=''
    SAID_PORT=${LOG[port_$kind]-$ports}
    [[ $SAID_PORT != *[!A-Za-z0-9_.:@-]* ]] || SAID_PORT=''
    QUOTED="the log says: $SAID"
    [[ $SAID != '(hidden)' ]] || QUOTED='the log has this error; a snapshot keeps none of its words'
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
