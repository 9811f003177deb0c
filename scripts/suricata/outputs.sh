import advice/config

recommend 'Disable costly outputs such as pcap-log, and keep stats on' advised per-suricata on-request from-yaml
read_from='outputs, stats and unix-command in suricata --dump-config'
expected='no log is costly or duplicates EVE, and statistics are available from the unix socket or a log'

# Workers write these themselves, and read no packet meanwhile.
declare -gA COSTLY=(
  ['pcap-log']='writes every packet to disk'
  ['tcp-data']='writes every TCP stream to disk'
  ['http-body-data']='writes every HTTP body to disk'
  ['alert-debug']='writes a long dump for each alert'
)

judge() {
  local output name
  values=() spare=()
  need_keys || return
  find_outputs
  for output in "${outputs[@]}"; do
    name=${output##*.}
    if [[ -n ${COSTLY[$name]-} && ${CONFIG["$output.conditional"]-all} == all ]]; then
      declined "$name ${COSTLY[$name]}"
    elif [[ $name == @(http|tls)-log ]] && has "${name%-log}" "$eve_types"; then
      declined "$name repeats what EVE logs"
    else
      continue
    fi
    spare+=("$output.enabled" no)
  done
  judge_statistics
}

# Sets `outputs` to the keys of those that are on, and `eve_types`. Their indexes differ from file to file.
find_outputs() {
  local keys key
  outputs=() eve_types=''
  read -ra keys <<<"${SURICATA[config_keys]-}"
  for key in "${keys[@]}"; do
    [[ $key == outputs.* ]] || continue
    if [[ $key =~ ^(outputs\.[0-9]+\.[^.]+)\.enabled$ ]]; then
      is_true "${CONFIG[$key]-}" && outputs+=("${key%.enabled}")
    elif [[ $key =~ ^(outputs\.[0-9]+\.eve-log)\.types\.[0-9]+$ ]] && is_true "${CONFIG["${BASH_REMATCH[1]}.enabled"]-}"; then
      is_true "${CONFIG["$key.${CONFIG[$key]-}.enabled"]-yes}" && eve_types+=" ${CONFIG[$key]-}"
    fi
  done
}

judge_statistics() {
  local socket=${CONFIG['unix-command.enabled']-no}
  if ! is_true "${CONFIG['stats.enabled']-yes}"; then
    unmet 'statistics are off, so packet loss inside Suricata cannot be measured'
    values+=(stats.enabled yes)
  fi
  if [[ $socket != auto ]] && ! is_true "$socket" && ! has stats "${outputs[*]##*.} $eve_types"; then
    unmet 'neither the unix socket nor a log provides the statistics'
    values+=(unix-command.enabled yes)
  fi
  ((${#spare[@]})) || met 'no costly or duplicate log is enabled, and statistics are available'
}

# Mending the statistics must not turn off a log that does no harm yet.
fix() {
  ((${#values[@]})) && [[ ${MACHINE[losing]-} != yes ]] || values+=("${spare[@]}")
  want yaml "$subject" "${values[@]}"
}
