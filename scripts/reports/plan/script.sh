# `suritune plan --format script`: the plan as a script that needs no suritune. This gathers what
# reports/plan/script.jq must know beyond the plan, as records.
import advice/receive-side audit/judge plan/include plan/plan

print_plan_script() {
  local instance instances part parts=()
  list_edits "$1" >"$WORK/edits.json"
  mapfile -t instances < <(jq -r 'map(.instance) | unique[]' "$WORK/edits.json")
  {
    describe_sensor
    for instance in "${instances[@]}"; do describe_include "$instance"; done
    describe_evidence
  } >"$WORK/script-records"
  for part in parts port-parts guard-parts undo-parts; do parts+=(--rawfile "${part/-/_}" "$SCRIPTS/reports/plan/script-$part.sh"); done
  render reports/plan/script "${parts[@]}" --rawfile more "$WORK/script-records" --rawfile judged "$WORK/records" \
    --slurpfile edits "$WORK/edits.json" <"$1"
}

describe_sensor() {
  local name instance=${MACHINE[suricatas]-} file
  for name in ${MACHINE[ports]}; do
    use_port "$name"
    [[ -z ${PORT[detached]-} ]] || continue
    [[ ${DRIVER[key_settable]-} == shown && -z ${PORT[assumed]-} ]] || print_record doubtful-key "$name"
    print_record port "$name" "${PORT[irq_glob]-}" "${PORT[addressed]-}"
    describe_what_holds "$name"
  done
  for name in "${!IRQ_NAME[@]}"; do print_record irq "$name" "${IRQ_NAME[$name]}"; done
  fact file SURICATA "${instance%% *}" config_file || file=/etc/suricata/suricata.yaml
  print_record sensor "$file" "${MACHINE[enter_namespace]-}"
}

# describe_what_holds PORT: the settings that are right, so the plan lacks them, and that a link reset can lose.
describe_what_holds() {
  local type cpu queue=0 used=${PORT[queues_used]-1}
  if ((used > 1)) && [[ ${PORT[rss_symmetric]-} == yes ]]; then
    for type in tcp4 udp4 tcp6 udp6; do [[ ${PORT[fields_$type]-} != sd ]] || print_record holds hash-fields "$1" "$type" sd; done
    [[ -z ${PORT[rss_by_key]-} ]] || print_record holds rss "$1" hkey "${PORT[rss_key]}"
    [[ ${PORT[rss_transform]-} != symmetric-xor ]] || print_record holds rss "$1" xfrm symmetric-xor
  fi
  if ((used < ${PORT[queues]-1})) && table_names_first "$used" && ! table_is_uneven && ! hashing_is_off; then
    print_record holds rss "$1" equal "$used"
  fi
  [[ ${PORT[irq_cpus]-} == "${LAYOUT_PORT[irq_cpus]-}" ]] || return 0
  for cpu in ${PORT[irq_cpus]-}; do print_record holds irq "$1" "$((queue++))" "$cpu"; done
}

# The file's name follows from its text, so one script never overwrites what another one wrote.
describe_include() {
  local trouble='' sum
  use_suricata "$1"
  if [[ -n ${SURICATA[generator]-} ]]; then
    trouble="${SURICATA[generator]} writes the configuration"
  elif [[ -n ${SURICATA[container]-} ]]; then
    trouble='Suricata runs in a container'
  elif include_for_plan "$1" "$WORK/edits.json"; then
    read -r sum _ < <(cksum <"$WORK/include.yaml")
    printf -v sum %08x "$sum"
    print_record include "$1" "${SURICATA[config_file]-/etc/suricata/suricata.yaml}" "suritune-$sum.yaml" \
      "$(<"$WORK/include.yaml")" "$(jq -c .changed "$WORK/include.json")"
    return
  fi
  print_record by-hand "$1" "$trouble"
}

describe_evidence() {
  local id ids=() rows row commands
  [[ -n ${OPTION[only]-} ]] || return 0
  select_planned_ids ids
  mapfile -t rows <"$SCRIPTS/data/evidence.tsv"
  for id in "${ids[@]}"; do
    for row in "${rows[@]}"; do
      # shellcheck disable=SC2053  # it is a pattern
      [[ $id == ${row%%$'\t'*} ]] || continue
      IFS=$'\t' read -ra commands <<<"${row#*$'\t'}"
      print_record evidence "$id" "${commands[@]}"
      break
    done
  done
}
