# Finds the rules that take a large part of the baseline's time, in a Suricata that has no rule profiling.
#
# All the rules take long to load, and a group of them does not. So each group runs alone, against a control without it,
# and the costliest group is divided again until single rules are left. A group is a range of lines in $TUNE/ranked.
import core/records tune/{candidates,costs-race,machine,process,runner,subject}

BRANCHES=6
# Up to this many, a rule set has little cost beside that of its suspects.
FEW_RULES=100
# These bound the search to a few minutes, whatever the budget.
MOST_DIVISIONS=10
MOST_COSTLY_RULES=5
MOST_RULES_LEFT_OUT=2
# In thousandths of the baseline's time. Below this a group is not divided, however quiet the machine is.
LEAST_LEAD=30

# By FIRST-LAST: what a group adds to its control in each repeat, and the groups that are still to be divided.
declare -gA ADDED=() LEADS=()
COSTLY_LINES=()

find_costly_rules() {
  local bar unexamined total suspects divisions=0 group groups=() singles=() complete=true file
  bar=$(awk -v noise="${NOISE:-0}" -v least="$LEAST_LEAD" 'BEGIN { printf "%d", (2000 * noise > least ? 2000 * noise : least) }')
  if ! has_time $((2 * BASELINE[load_wall])); then
    tune_note 'Costly rules were not searched for: the budget was too small.'
    return
  fi
  rank_rules
  # The search keeps back some time for the verdicts.
  local end=$DEADLINE
  DEADLINE=$((end - 2 * VERDICT_REPEATS * SAMPLE_WALL))
  divide 1 "$suspects" $((total > FEW_RULES ? 2 : BRANCHES))
  divide $((suspects + 1)) "$total" $((total > FEW_RULES ? BRANCHES : 2))
  while ((${#groups[@]})); do
    tune_progress "searching for costly rules in ${#groups[@]} groups"
    time_groups "$SAMPLE" 1 "${groups[@]}" || complete=false
    for group in "${groups[@]}"; do ((${ADDED[$group]:-0} < bar)) || LEADS[$group]=${ADDED[$group]}; done
    groups=()
    [[ $complete == false ]] || ((divisions++ >= MOST_DIVISIONS)) || follow_lead
  done
  DEADLINE=$end
  # A group that was not divided may hide a rule that costs as much as the group.
  unexamined=$bar
  for group in "${!LEADS[@]}"; do
    if [[ ${group%-*} == "${group#*-}" ]]; then
      singles+=("${LEADS[$group]} $group")
    elif ((${LEADS[$group]} > unexamined)); then
      unexamined=${LEADS[$group]}
    fi
  done
  convict_rules
  print_record search "$total" "$suspects" "$unexamined" "$complete" >>"$TUNE/costs"
}

# Writes $TUNE/ranked, with the suspects first. Without the analysis there are none, and the search only takes longer.
rank_rules() {
  tune_progress 'analysing the rules'
  : >"$TUNE/hints"
  ! analyse_rules "$TUNE/analysis" || jq_with_modules -r -f tune/costs-hints.jq <"$TUNE/analysis/rules.json" >"$TUNE/hints"
  rm -rf -- "$TUNE/analysis" "${VARIANT["analysis/folder"]}"
  read -r total suspects < <(HINTS=$TUNE/hints RANKED=$TUNE/ranked awk -f "$SCRIPTS/tune/costs-rank.awk" "$RULES")
}

# divide FIRST LAST PARTS: adds to `groups`.
divide() {
  local count=$(($2 - $1 + 1)) part parts=$3
  ((parts <= count)) || parts=$count
  for ((part = 0; part < parts; part++)); do
    groups+=("$(($1 + count * part / parts))-$(($1 + count * (part + 1) / parts - 1))")
  done
}

follow_lead() {
  local group best=''
  for group in "${!LEADS[@]}"; do
    [[ ${group%-*} == "${group#*-}" ]] || ((${LEADS[$group]} <= ${LEADS[${best:--}]-0})) || best=$group
  done
  [[ -n $best ]] || return 0
  unset "LEADS[$best]"
  divide "${best%-*}" "${best#*-}" "$BRANCHES"
}

# time_groups FILE REPEATS GROUP...: fills ADDED. Fails unless each was timed.
time_groups() {
  local file=$1 repeats=$2 waiting=("${@:3}") batch names group stem at own control status=0
  # One of these needs less than half of the memory of a Suricata with all the rules.
  local most=$((SLOTS < 2 ? 3 : SLOTS > 5 ? 11 : 2 * SLOTS))
  local -A control_of=()
  for group in "${waiting[@]}"; do ADDED[$group]=''; done
  while ((${#waiting[@]})); do
    batch=() names=()
    while ((${#waiting[@]} && ${#names[@]} + 2 <= most)); do
      group=${waiting[0]} waiting=("${waiting[@]:1}") stem=${RULES%/*}/suritune-$group
      batch+=("$group") names+=("rules-$group")
      control=control-$(GROUP=$group STEM=$stem awk -f "$SCRIPTS/tune/costs-group.awk" "$SCRIPTS/data/background.rules" "$TUNE/ranked")
      variant "rules-$group" rules "$stem.rules"
      has "$control" "${names[*]}" || { names+=("$control") && variant "$control" rules "$stem-control.rules"; }
      control_of[$group]=$control
    done
    race_baseline "$file" "$repeats" "${names[@]}" || return
    for group in "${batch[@]}"; do
      read -ra own <<<"${PARTS["rules-$group"]}"
      read -ra control <<<"${PARTS[${control_of[$group]}]}"
      ((${#own[@]} && ${#control[@]})) || { status=1 && continue; }
      for at in "${!own[@]}"; do ADDED[$group]+=${ADDED[$group]:+ }$((own[at] - control[at])); done
    done
  done
  return "$status"
}

# A single rule is timed again, in a new process and several times. It must stand out in each of them.
convict_rules() {
  local least added line
  ((${#singles[@]})) || return 0
  mapfile -t groups < <(printf '%s\n' "${singles[@]}" | sort -rn | head -n "$MOST_COSTLY_RULES" | cut -d ' ' -f 2)
  tune_progress 'timing the costliest rules again'
  choose_file file "${#groups[@]}"
  time_groups "$file" "$VERDICT_REPEATS" "${groups[@]}" || complete=false
  for group in "${groups[@]}"; do
    least=''
    for added in ${ADDED[$group]}; do ((added >= ${least:-$((added + 1))})) || least=$added; done
    ((2 * ${least:-0} >= bar)) || continue
    IFS= read -r line < <(sed -n "${group%-*}{p;q}" "$TUNE/ranked")
    COSTLY_LINES+=("$line")
    printf 'rule\037%s\037%s\n' "${ADDED[$group]}" "${line%$'\037'*}" >>"$TUNE/costs"
  done
}

# Among all the others, a rule may cost less than it does alone. This is also what makes it a trade-off.
try_without_costly_rules() {
  local line sid
  try_without_rules "${COSTLY_LINES[@]::MOST_RULES_LEFT_OUT}"
  for line in "${COSTLY_LINES[@]}"; do
    sid=${line%%$'\037'*}
    [[ -z ${SHARE["no-rule-$sid"]-} ]] || print_record left-out "$sid" "${SHARE["no-rule-$sid"]}" "${SPREAD["no-rule-$sid"]}"
  done >>"$TUNE/costs"
}

# The rules that --only names need no search.
try_without_named_rules() {
  local name line lines=()
  [[ ${OPTION[only]-} == *no-rule-* ]] || return 0
  HINTS=/dev/null RANKED=$TUNE/ranked awk -f "$SCRIPTS/tune/costs-rank.awk" "$RULES" >/dev/null
  for name in ${OPTION[only]}; do
    [[ $name == no-rule-+([0-9]) ]] || continue
    if line=$(grep -a -m 1 "^${name#no-rule-}"$'\037' "$TUNE/ranked"); then
      lines+=("$line")
    else
      tune_note "No enabled rule has the sid ${name#no-rule-}."
    fi
  done
  try_without_rules "${lines[@]}"
}

# try_without_rules RANKED-LINE...
try_without_rules() {
  local line sid message file names=()
  for line; do
    IFS=$'\037' read -r sid message _ <<<"$line"
    [[ -z ${SPEEDUP["no-rule-$sid"]-} ]] || continue
    file=${RULES%/*}/suritune-no-rule-$sid.rules
    grep -avxF -e "${line##*$'\037'}" "$RULES" >"$file"
    variant "no-rule-$sid" rules "$file"
    offer_rule "no-rule-$sid" "$sid" "$message"
    names+=("no-rule-$sid")
  done
  measure "$VERDICT_REPEATS" "${names[@]}"
}
