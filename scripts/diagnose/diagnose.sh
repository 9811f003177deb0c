# The verdicts and the causes that diagnose/rank.jq ranks. Nothing is judged here.
import diagnose/config

# Runs each check that a cause names, and then those that their findings name as a possible root.
print_diagnosis() {
  local checks=() suspects=() name fields
  for name in "${ALL_CAUSES[@]}"; do with_cause "$name" print_kind; done
  {
    DIAGNOSING=yes judge_all "${checks[@]}"
    for name in machine suricata capture port; do (DIAGNOSING=yes try_alone "$name"); done
    print_config_verdicts
  } >"$WORK/verdicts"
  cat -- "$WORK/verdicts"
  ! from_statistics || return 0
  while IFS=$'\037' read -ra fields; do
    case ${fields[0]}/${fields[3]-} in
      result/fail | result/warn) add_suspects "${fields[12]-}" ;;
      cause/*) add_suspects "${fields[9]-}" ;;
    esac
  done <"$WORK/verdicts"
  judge_all "${suspects[@]}"
}

# try_alone ABOUT: the causes that no recommendation reports, as if one did.
try_alone() {
  local about=$1 id=causes.$1 level=required nature=measured fixed_by=operator layout=no title='' expected='' read_from=''
  local subject subjects=(machine)
  [[ -n ${CAUSES_OF[$id]-} ]] || return 0
  [[ $about == machine ]] || read -ra subjects <<<"${MACHINE[${about}s]-}"
  for subject in "${subjects[@]}"; do
    start_verdict
    use_subject "$subject"
    find_causes
    [[ $verdict != @(warn|fail) ]] || print_result
  done
}

print_kind() {
  local check
  [[ -z $only_on ]] || ! from_statistics || return 0
  print_record kind "$cause" "$title" "$certainty" "$stage" "$typical_percent" "$proves_loss" "$shown_by" \
    "${explains[*]}" "${confirmed_by[*]}" "$question"
  for check in $reported_by $shown_by; do has "$check" "${checks[*]}" || checks+=("$check"); done
}

add_suspects() {
  local check
  for check in $1; do has "$check" "${checks[*]} ${suspects[*]}" || suspects+=("$check"); done
}
