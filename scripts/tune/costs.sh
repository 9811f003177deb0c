# Finds where the baseline's CPU time goes: by rule, by stage and by protocol.
import core/records tune/{capture,costs-race,costs-rules,machine,runner,subject}

# Among few rules the search is short, and a costly one would hide every other gain. So it comes before the candidates.
begin_costs() { ((BASELINE[rules] > FEW_RULES)) || search_rules; }

search_rules() {
  local DEADLINE=$DEADLINE
  : >"$TUNE/costs"
  cut_sample
  allow_share 70
  find_costly_rules
}

# Writes $TUNE/costs.json, from the records in $TUNE/costs.
find_costs() {
  [[ -f $TUNE/costs ]] || search_rules
  measure_stages || tune_note 'The time by stage was not measured: the budget or the memory was too small.'
  measure_protocols || tune_note 'The time by protocol was not measured: the budget was too small.'
  try_without_costly_rules
  jq_with_modules -Rs -f tune/costs.jq --slurpfile flows "$TUNE/flows.json" --argjson noise "${NOISE:-0}" \
    <"$TUNE/costs" >"$TUNE/costs.json" || die "cannot write to $WORK"
}

# Each variant does less than the one before it. None has rules, so none is slow to load.
measure_stages() {
  local key name less=(option --disable-detection) stages=(no-detection no-logs no-parsers no-streams) file
  tune_progress 'measuring the time by stage'
  variant no-detection "${less[@]}"
  less+=(set 'outputs.*.enabled' no)
  variant no-logs "${less[@]}"
  while read -r key; do less+=(set "$key" no); done < <(list_parser_switches)
  variant no-parsers "${less[@]}"
  # The stream engine has no switch. With no memory for a session, it passes each packet on at once.
  variant no-streams "${less[@]}" set stream.memcap 1 set stream.prealloc-sessions 0 set stream.midstream no \
    set stream.checksum-validation no set stream.memcap-policy ignore
  choose_file file "${#stages[@]}"
  race_baseline "$file" "$VERDICT_REPEATS" "${stages[@]}" || return
  for name in "${stages[@]}"; do
    [[ -n ${PARTS[$name]} ]] || return
    print_record stage "$name" "${PARTS[$name]}"
  done >>"$TUNE/costs"
}

# A protocol that the configuration does not name may still be on.
list_parser_switches() {
  {
    ask_binary --list-app-layer-protos "${CONFIG_ARGUMENTS[@]}" 2>/dev/null |
      sed -En 's/^[a-z][a-z0-9_-]*$/app-layer.protocols.&.enabled/p'
    sed -En 's/^(app-layer\.protocols\.[^.]+(\.tcp|\.udp)?\.enabled) = .*/\1/p' "$TUNE/dump"
  } | sort -u
}

# The baseline reads each protocol's packets alone.
measure_protocols() {
  local name filter file files=() records=() at
  tune_progress 'measuring the time by protocol'
  while IFS=$'\t' read -r name filter; do
    has_time $((2 * BASELINE[run_wall])) || return
    file=$TUNE/protocol-${#files[@]}.pcap
    copy_packets "${PCAP[path]}" "$file" "$filter" || continue
    files+=("$file")
    make_record "records[${#records[@]}]" protocol "$name" "${READ[packets]}" "${READ[bytes]}"
  done < <(jq -r '.protocols[] | [.name, .filter] | @tsv' "$TUNE/survey.json")
  time_captures "${files[@]}"
  rm -f -- "${files[@]}"
  for file in "${files[@]}"; do [[ -n ${CAPTURE_CPU[$file]-} ]] || return; done
  for at in "${!files[@]}"; do printf '%s\037%s\n' "${records[at]}" "${CAPTURE_CPU[${files[at]}]}"; done >>"$TUNE/costs"
}
