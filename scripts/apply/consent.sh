# What needs the operator's word before `apply` or `revert` starts. It shares their variables.
import facts/store

CONSENTS=(link-reset restart inline-outage addressed-port)

vet_consents() {
  local given name
  option_words given allow
  for name in "${given[@]}"; do
    has "$name" "${CONSENTS[*]}" || die "--allow takes ${CONSENTS[*]// /, }, not '$name'"
  done
}

# needs_consent NAME SUBJECT
needs_consent() { has "$2" "${consents[$1]-}" || consents[$1]+=${consents[$1]:+ }$2; }

# Reads `reset_ports`, `touched_ports` and `restarted`.
find_consents() {
  local port instance capture bond
  for port in $touched_ports; do
    use_port "$port"
    fact bond PORT "${PORT[master]:-$port}" addressed
    # A port that cannot be shown to be free of addresses may be the one that this session came in by.
    [[ ${PORT[addressed]-yes} == no && $bond == no ]] || needs_consent addressed-port "$port"
  done
  for port in $reset_ports; do
    use_port "$port"
    needs_consent link-reset "$port"
    [[ ${CAPTURE[copy_mode]-none} == none ]] || needs_consent inline-outage "$port"
  done
  for instance in $restarted; do
    needs_consent restart "$instance"
    use_suricata "$instance"
    for capture in ${SURICATA[captures]-}; do
      use CAPTURE "$capture"
      [[ ${CAPTURE[copy_mode]-none} == none ]] || needs_consent inline-outage "${CAPTURE[interface]}"
    done
  done
}

# consequence VARIABLE NAME
consequence() {
  local _things _list
  read -ra _things <<<"${consents[$2]}"
  listed _list "${_things[@]}"
  case $2 in
    link-reset) printf -v "$1" 'resets the link of %s, so a few seconds of traffic are lost' "$_list" ;;
    restart) printf -v "$1" 'restarts %s, which inspects no traffic until its rules have loaded' "$_list" ;;
    inline-outage) printf -v "$1" 'interrupts the inline traffic through %s during the change' "$_list" ;;
    addressed-port) printf -v "$1" 'changes %s, which has an address or a route and may carry your SSH session' "$_list" ;;
  esac
}

show_consents() {
  local name text
  for name in "${CONSENTS[@]}"; do
    [[ -n ${consents[$name]-} ]] || continue
    consequence text "$name"
    printf 'This %s (--allow %s).\n' "$text" "$name"
  done
}

ask_operator() {
  local answer
  read -r -p "$1 [y/N] " answer && [[ ${answer,,} == @(y|yes) ]]
}

# obtain_consents [QUESTION]: ends the command, with nothing changed, unless every consent is given. --yes answers
# only the question.
obtain_consents() {
  local question=${1-} name text missing=()
  for name in "${CONSENTS[@]}"; do
    [[ -z ${consents[$name]-} ]] || has "$name" "${OPTION[allow]-}" || missing+=("$name")
  done
  if [[ ! -t 0 || -n ${OPTION[yes]-} ]]; then
    text=${missing[*]}
    [[ -z $text ]] || die "nothing was changed: these steps need --allow ${text// /,}"
    [[ -z $question || -n ${OPTION[yes]-} ]] || die 'nothing was changed: there is no terminal to ask for confirmation, so give --yes'
    return
  fi
  [[ -z $question ]] || ask_operator "$question" || die 'nothing was changed'
  for name in "${missing[@]}"; do
    consequence text "$name"
    ask_operator "This $text. Continue?" || die 'nothing was changed'
  done
}
