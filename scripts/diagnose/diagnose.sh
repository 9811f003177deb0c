# The verdicts that diagnose/rank.jq ranks. Nothing is judged here: the recommendations do that.

# What Suricata's statistics alone can show, and what takes the machine. Cache misses are no loss.
ENGINE_CHECKS=(drops.traffic drops.capture drops.balance drops.memcaps drops.truncation drops.wrong-thread drops.gaps
  drops.decoding drops.forwarding drops.alerts suricata.vlan)
MACHINE_CHECKS=(drops.nic-errors drops.nic-overflow drops.softnet drops.log-disk)
# Faults that cost packets or alerts while every loss counter stays at zero.
SILENT_FAULTS=(suricata.running nic.link nic.bond nic.rss-key nic.split-feed suricata.cluster-type)

print_diagnosis() {
  local checks=("${ENGINE_CHECKS[@]}") suspects=() line fields capture suspect
  [[ $SOURCE_KIND == statistics ]] || checks+=("${MACHINE_CHECKS[@]}" "${SILENT_FAULTS[@]}")
  NAME_SYMPTOMS=yes judge_all "${checks[@]}" >"$WORK/verdicts"
  for capture in ${MACHINE[captures]-}; do
    [[ $(<"$WORK/verdicts") != *$'\037drops.capture\037'"$capture"$'\037fail\037'* ]] || (explain_overflow "$capture")
  done >"$WORK/overflows"
  while IFS= read -r line; do
    printf '%s\n' "$line"
    IFS=$'\037' read -ra fields <<<"$line"
    [[ $SOURCE_KIND != statistics && ${fields[0]} == result && ${fields[3]} == @(fail|warn) ]] || continue
    for suspect in ${fields[12]-}; do
      has "$suspect" "${checks[*]} ${suspects[*]}" || suspects+=("$suspect")
    done
  done < <(cat -- "$WORK/verdicts" "$WORK/overflows")
  judge_all "${suspects[@]}"
}

# drops.capture reports only the likeliest cause. This gives each a result of its own, as overflow.CAUSE.
explain_overflow() {
  local cause
  load_recommendation drops.capture
  use_subject "$1"
  find_causes
  for cause in "${CAUSES[@]}"; do
    start_verdict
    use_subject "$1"
    unmet "${EVIDENCE[$cause]}"
    remedy "$cause"
    id=overflow.$cause print_result
  done
}
