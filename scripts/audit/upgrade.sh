# What an upgrade to Suricata 8 would do to each instance, by data/suricata-upgrade.tsv.
import core/records core/words facts/store facts/yaml-keys

# add_upgrade AUDIT.json: follows `audit`, whose facts it reads.
add_upgrade() {
  print_upgrade >"$WORK/upgrade"
  { render audit/upgrade --rawfile changes "$WORK/upgrade" <"$1" >"$1.new" && mv -f -- "$1.new" "$1"; } ||
    die "cannot write the results to $WORK"
}

print_upgrade() {
  local instance
  [[ -n ${MACHINE[suricatas]-} ]] ||
    print_record change not-seen suricata unknown - 'No running Suricata was found.' 'Start Suricata, then run the audit again as root.'
  for instance in ${MACHINE[suricatas]-}; do
    use_suricata "$instance"
    if ((${SURICATA[major]-0} >= 8)); then
      print_record change none "$instance" note - "It is Suricata ${SURICATA[version]} already." ''
    elif [[ -z ${SURICATA[config]-} ]]; then
      print_record change not-seen "$instance" unknown - "Its configuration is not known: ${SURICATA[gap_config]-}." ''
    else
      [[ ${SURICATA[major]-} == 7 ]] || print_record change not-seen "$instance" unknown - \
        'This may not be Suricata 7. Only the changes since 7.0.10 are listed.' "Read Suricata's upgrade notes too."
      print_changes
    fi
  done
}

print_changes() {
  local name scope when rest change capture
  local -A settings=()
  drop_list_indices
  while IFS=$'\t' read -r name scope when rest; do
    [[ $name != \#* ]] || continue
    [[ $rest == -* ]] || IFS=$'\t' read -ra change <<<"$rest"
    if [[ $scope == - ]]; then
      ! all_terms_hold || print_record change "$name" "$instance" "${change[@]}"
      continue
    fi
    for capture in ${SURICATA[captures]-}; do
      use_capture "$capture"
      [[ ${CAPTURE[method]-} == "$scope" ]] && all_terms_hold && print_record change "$name" "$capture" "${change[@]}"
    done
  done <"$SCRIPTS/data/suricata-upgrade.tsv"
  return 0
}

# Fills `settings`. An item that is one word becomes a key. Of two outputs of one kind, one that is on counts.
drop_list_indices() {
  local keys key plain
  read -ra keys <<<"${SURICATA[config_keys]-}"
  for key in "${keys[@]}"; do
    plain=$key
    while [[ $plain =~ ^(.*)\.[0-9]+(\..*|$) ]]; do
      settings["${BASH_REMATCH[1]}.N"]=''
      plain=${BASH_REMATCH[1]}${BASH_REMATCH[2]:-.${CONFIG[$key]//[!a-z-]/_}}
    done
    is_true "${settings[$plain]-}" || settings[$plain]=${CONFIG[$key]-}
  done
}

all_terms_hold() {
  local terms term
  read -ra terms <<<"$when"
  for term in "${terms[@]}"; do
    if [[ $term == !* ]]; then ! term_holds "${term:1}"; else term_holds "$term"; fi || return 1
  done
}

term_holds() {
  local key=${1%%[=>]*} value size limit
  case $scope/$key in
    -/@*) fact value SURICATA "$instance" "${key:1}" ;;
    */@*) fact value CAPTURE "$capture" "${key:1}" ;;
    -/*) value=${settings[$key]-} && [[ -n ${settings[$key]+set} ]] ;;
    *) entry_value value "$key" ;;
  esac || return 1
  case ${1#"$key"} in
    =on) is_true "$value" ;;
    =*) [[ "|${1#*=}|" == *"|${value,,}|"* ]] ;;
    '>'*) parse_size size "$value" && parse_size limit "${1#*>}" && ((size > limit)) ;;
  esac
}
