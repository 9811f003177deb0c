# One audit, from the snapshot to the JSON document that every report is made from.
import collect/snapshot facts/store audit/judge model/layout audit/readings audit/site model/funnel

# audit FILE: follows the options --from, --interface, --profile, --only, --window, --bios, --site and --strict.
# Leaves the records of the loss at each stage in $WORK/funnel.
audit() {
  local only ids=() narrowed=${OPTION[interface]-}
  require awk jq
  option_choice profile "${PROFILES[@]}"
  option_number window 1 3600
  option_words only only
  select_ids ids "${only[@]}"
  # A bad file is refused before the window has been waited out.
  [[ -z ${OPTION[bios]-} ]] || { import parse/redfish && read_redfish "${OPTION[bios]}"; }
  obtain_snapshot_and_site
  [[ -n ${OPTION[from]-} ]] || ! has suricata.drift "${ids[*]}" || { import audit/drift && collect_drift; }
  read_facts
  note_site
  lay_out
  {
    print_summary
    print_readings
    judge_all "${ids[@]}"
  } >"$WORK/records"
  print_funnel >"$WORK/funnel"
  render audit/document --raw-input --slurp --arg strict "${OPTION[strict]-}" --arg narrowed "$narrowed" \
    --rawfile stages "$WORK/funnel" <"$WORK/records" >"$1" || die "cannot write the results to $WORK"
}

print_summary() {
  local name
  print_record machine version "$VERSION"
  print_machine host time kernel window_ms packets_per_second profile profile_reason
  print_site
  for name in ${MACHINE[suricatas]-}; do
    use_suricata "$name"
    print_record suricata "$name" "${SURICATA[pid]-}" "${SURICATA[version]-}"
  done
  for name in ${MACHINE[ports]-}; do
    use_port "$name"
    print_record port "$name" "${PORT[driver]-}" "${PORT[node]-}" "${PORT[queues]-}" "${PORT[speed]-}" \
      "${PORT[master]-}"
  done
}
