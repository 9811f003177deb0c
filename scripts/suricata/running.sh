import causes/shared/run facts/yaml-keys

recommend 'Run a supported Suricata, and restart it after changes' required by-hand
needs=(MACHINE.suricatas)
read_from="/proc, and 'suricata --build-info'"
expected='Suricata 7 or later is capturing, and was started after the last change to its configuration'

# Version 6 had its last security fix in 2024.
OLDEST_SUPPORTED=7
# Loading a large rule set takes minutes, and no worker starts before it ends.
STARTING_SECONDS=600

judge() {
  local name names
  read -ra names <<<"${MACHINE[suricatas]}"
  if ((${#names[@]} == 0)) && [[ -n ${MACHINE[suricatas_elsewhere]-} ]]; then
    unseen "${MACHINE[gap_suricatas]}"
  elif ((${#names[@]} == 0)); then
    unmet 'no Suricata is running'
    explain_absence
  fi
  for name in "${names[@]}"; do
    use_suricata "$name"
    judge_instance "${name/#suricata/Suricata}"
  done
}

# `drops` and `diagnose` give these causes on their own.
explain_absence() {
  local name
  FOUND_CAUSES=()
  [[ -n ${DIAGNOSING-} || -z ${LOG[state]-} ]] || for name in ${CAUSES_OF[causes.machine]}; do with_cause "$name" try_start_cause; done
  ((${#FOUND_CAUSES[@]})) || advise "Start Suricata with 'systemctl start suricata'. If it stops again, read the end of suricata.log for the reason."
}

try_start_cause() { [[ $question != start ]] || try_cause; }

judge_instance() {
  need SURICATA.started || return
  if [[ ${SURICATA[started]} == yes ]]; then
    judge_captures "$1"
  elif ((${SURICATA[uptime]-0} < STARTING_SECONDS)); then
    unseen "$1 is still starting; run the audit again after suricata.log shows 'Engine started'"
  else
    unmet "$1 has run for $((SURICATA[uptime] / 60)) minutes without starting a worker"
    advise 'Read the end of suricata.log to see what Suricata is waiting for.'
  fi
  if need SURICATA.major && ((SURICATA[major] < OLDEST_SUPPORTED)); then
    caution "$1 is version ${SURICATA[version]}, which gets no security fixes"
    advise "Upgrade to Suricata $OLDEST_SUPPORTED or later."
  fi
  [[ -z ${SURICATA[replaced]-} ]] || caution "$1's binary was replaced after it started"
  [[ -z ${SURICATA[newer_files]-} ]] ||
    caution "${SURICATA[newer_files]} changed after $1 started, so the settings that the audit read may not be active"
  [[ -z ${SURICATA[replaced]-}${SURICATA[newer_files]-} ]] ||
    advise "Test the configuration with 'suricata -T', then restart Suricata. A rule reload is not enough."
  [[ $verdict != ?(pass) ]] ||
    met "$1${SURICATA[version]:+ ${SURICATA[version]}} captures with ${SURICATA[method]-an unknown method}"
}

judge_captures() {
  local capture
  for capture in ${SURICATA[captures]}; do
    use CAPTURE "$capture"
    if reads_own_queue || ! need CAPTURE.sockets; then continue; fi
    [[ ${CAPTURE[sockets]-} == 0 ]] || continue
    unmet "$1 has no socket open on ${CAPTURE[interface]}"
    advise "Check that ${CAPTURE[interface]} exists and is up. suricata.log shows why Suricata cannot open the interface."
    caused_by nic.link suricata.cluster-id
  done
}
