# What Suricata's log and console, the journal and the kernel say of its latest run.
import parse/log facts/machine

facts_log() {
  [[ -d $SNAPSHOT/commands/log || -d $SNAPSHOT/pasted ]] || return 0
  FACT_MAKER=facts/log load_facts parse_logs
  [[ -z ${LOG[state]-} ]] || note_logged_run
}

declare -grA LOGGED_STATES=([running]='started' [stopped]='stopped on request' [failed]='failed' [died]='was killed or crashed'
  [tested]='passed a test of its configuration' [unknown]='has no start or end in these lines')

note_logged_run() {
  local text="Suricata${LOG[version]:+ ${LOG[version]}} ${LOGGED_STATES[${LOG[state]}]-}"
  ((${LOG[seconds]-0} < 120)) || text+=" after $((LOG[seconds] / 60)) minutes"
  [[ -z ${LOG[method]-} ]] || text+="; capture method: ${LOG[method]}"
  [[ -z ${LOG[rules_failed]-} ]] || text+="; rules: ${LOG[rules_loaded]-0} loaded, ${LOG[rules_failed]} refused"
  [[ -z ${LOG[worker_totals]-} ]] || text+="; packets/drops by worker: ${LOG[worker_totals]::200}"
  add_note "The log's latest run: $text${LOG[alerts]:+; alerts: ${LOG[alerts]}}."
}
