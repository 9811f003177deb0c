# What must be so before `make acceptance` touches $PORT_NAME.
import core/port-names

vet_request() {
  [[ -n $PORT_NAME ]] || die "name the capture interface to test: 'sudo make acceptance IFACE=eth1'"
  is_port_name "$PORT_NAME" || die "IFACE takes the name of one interface, not '$PORT_NAME'"
  [[ -z ${CONFIRM-} || $CONFIRM == "$PORT_NAME" ]] || die "nothing was changed: CONFIRM must be the interface name, $PORT_NAME"
  [[ -n ${CONFIRM-} || -t 0 ]] || die "nothing was changed: there is no terminal to ask for confirmation, so give CONFIRM=$PORT_NAME"
  ((EUID == 0)) || [[ -n $ROOT ]] || die "'make acceptance' needs root; run it with sudo"
  require diff
}

# The run ends with a revert of the whole journal, which must hold nobody else's work.
refuse_journal() {
  [[ ! -e $JOURNAL ]] || die "nothing was changed: $JOURNAL records an earlier 'suritune apply'" \
    "test another machine, or run 'suritune revert' first"
}

vet_port() {
  local capture inline addressed
  use_port "$PORT_NAME"
  [[ -z ${MACHINE[enter_namespace]-} ]] || die "nothing was changed: $PORT_NAME is in another network namespace"
  [[ ${MACHINE[ports]} == "$PORT_NAME" ]] || die "nothing was changed: name one of the interfaces under $PORT_NAME: ${MACHINE[ports]}"
  fact addressed PORT "${PORT[master]:-$PORT_NAME}" addressed
  [[ ${PORT[addressed]-yes} == no && $addressed == no ]] ||
    die "nothing was changed: $PORT_NAME has an address or a route, and may carry your SSH session"
  [[ ! -e $NET/$PORT_NAME/brport ]] || die "nothing was changed: $PORT_NAME is in a bridge, and may carry traffic inline"
  for capture in ${PORT[captures]-}; do
    fact inline CAPTURE "$capture" inline
    [[ $inline == no ]] || die "nothing was changed: $PORT_NAME carries traffic inline"
  done
  [[ ${PORT[up]-} == yes ]] || die "nothing was changed: $PORT_NAME is down; 'ip link set dev $PORT_NAME up' brings it up"
}

confirm_port() {
  local answer
  echo "This breaks the settings of $PORT_NAME (${PORT[driver]-unknown driver}) on purpose, and resets its link several times."
  echo 'Packets and alerts are lost during the test. At the end, all settings are restored.'
  [[ -z ${CONFIRM-} ]] || return 0
  read -r -p "Type the interface name to continue: " answer
  [[ $answer == "$PORT_NAME" ]] || die 'nothing was changed'
}
