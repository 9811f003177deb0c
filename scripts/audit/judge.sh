# Runs the recommendations on the facts, and prints a record for each verdict (see records.sh).
# CONTRIBUTING.md describes a recommendation's script; the words that it may use are in verdict.sh.
import core/methods facts/store core/records advice/traits advice/verdict

CHAPTERS=(hardware bios nic isolation suricata afxdp dpdk drops)

# select_ids ARRAY [CHAPTER|ID]...: the named recommendations, or all, in the manual's order of chapters.
select_ids() {
  local -n _ids=$1
  local name chapter file id
  _ids=()
  for name in "${@:2}"; do
    has "${name%%.*}" "${CHAPTERS[*]}" &&
      [[ $name == +([a-z]) || $name == +([a-z]).+([a-z0-9-]) && -f $SCRIPTS/${name/./\/}.sh ]] && continue
    die "unknown chapter or recommendation '$name'; 'suritune explain' lists them"
  done
  for chapter in "${CHAPTERS[@]}"; do
    for file in "$SCRIPTS/$chapter"/*.sh; do
      id=${file##*/} id=$chapter.${id%.sh}
      if (($# == 1)) || has "$id" "${*:2}" || has "$chapter" "${*:2}"; then _ids+=("$id"); fi
    done
  done
}

# ids_with ARRAY PATTERN: the recommendations that have such a trait.
ids_with() {
  mapfile -t "$1" < <(cd "$SCRIPTS" && grep -rlE "^recommend .* $2( [a-z=-]+)*$" -- "${CHAPTERS[@]}" | sed 's/\.sh$//; s,/,.,' | sort)
}

# Sets the recommendation's variables and functions, so call it in a subshell.
load_recommendation() {
  id=$1 needs=() methods=() read_from='' expected=''
  fix() { :; }
  source "$SCRIPTS/${id/./\/}.sh"
}

# Fills `subjects` with the things that the recommendation is about, or says why there are none.
find_subjects() {
  subjects=(machine)
  [[ $about == machine ]] || read -ra subjects <<<"${MACHINE[${about}s]-}"
  ((${#subjects[@]})) && return
  start_verdict
  need_method || return
  if [[ -n ${MACHINE[other_capture]-} ]]; then
    not_applicable "Suricata captures with ${MACHINE[other_capture]}, whose settings suritune does not check"
  elif [[ -n ${MACHINE[suricatas]-} ]]; then
    unread "no capture interface of the running Suricata was found; name one with --interface"
  else
    unseen "${MACHINE[gap_suricatas]-the snapshot shows no running Suricata; take a new snapshot with 'suritune snapshot'}"
  fi
  caused_by suricata.running
  return 1
}

use_subject() {
  subject=$1
  [[ $about == machine ]] || "use_$about" "$subject"
}

# A sensor that pins nothing is not held to the good practice of one that does.
weigh_practice() {
  [[ $nature == practice && $verdict == @(warn|fail) && -z $regardless ]] || return 0
  [[ ${CAPTURE[profile]-${MACHINE[profile]-}} == basic ]] || return 0
  verdict=warn
  [[ ${MACHINE[at_ease]-} == yes ]] || return 0
  if [[ -n ${MACHINE[captures]-} && -z ${MACHINE[losing]-}${OPTION[planning]-} ]]; then
    verdict=unknown found+='; at this load this matters only if packets are dropped, and the loss counters could not be read'
  else
    verdict=n/a found="not needed at this load: $found"
  fi
}

# An audit mends its findings. A plan also lays out what it replaces, sets what it has to assume, and takes
# a trade-off that was named.
wants_fix() {
  [[ $verdict != @(warn|fail) ]] || return 0
  [[ -n ${OPTION[planning]-} ]] || return 1
  [[ -n $precaution || $layout == yes && -n ${LAYOUT[replaced]-} ]] && return
  if [[ $verdict == unknown && $fixed_by == apply* && -n ${MACHINE[assumed_suricata]-}${CAPTURE[former_method]-} ]]; then
    # A port's faults are judged on the settings that were assumed for it, so only its good practice is left.
    [[ $about != port || $nature == practice && ${PORT[assumed]-} == yes && ${PORT[profile]} != basic ]] && return
  fi
  [[ $fixed_by == 'on request' ]] && has "$id" "${OPTION[only]-}"
}

judge_subject() {
  start_verdict
  use_subject "$1"
  need_method || { print_result && return; }
  need "${needs[@]}" && judge
  [[ -n $verdict ]] || unseen "the check gave no result, which is a bug in suritune"
  use_subject "$1"
  weigh_practice
  if wants_fix; then
    _fixed=yes
    fix
  else
    steps=()
    [[ $verdict == unknown ]] || advice=()
  fi
  print_result
}

judge_recommendation() {
  local id title level about nature fixed_by layout needs methods read_from expected subjects subject
  local verdict found regardless precaution causes advice steps
  load_recommendation "$1"
  subject=machine
  local default_read_from=$read_from default_expected=$expected
  if find_subjects; then
    for subject in "${subjects[@]}"; do
      read_from=${default_read_from//SUBJECT/"$subject"} expected=$default_expected
      judge_subject "$subject"
    done
  else
    read_from=''
    print_result
  fi
  return 0
}

# A check that crashes is a result of its own, and the others still run.
report_crash() {
  load_recommendation "$1"
  start_verdict
  subject=machine read_from=''
  unseen 'the check crashed, which is a bug in suritune'
  print_result
}

print_result() {
  local step
  print_record result "$id" "$subject" "$verdict" "$found" "$expected" "$read_from" \
    "$title" "$level" "$nature" "$fixed_by" "$layout" "${causes[*]}" "${advice[@]}"
  for step in "${steps[@]}"; do printf '%s\n' "$step"; done
}

# judge_all ID...
judge_all() {
  local files=("${@/./\/}") libraries begun
  # Libraries are read here, once, rather than in each subshell.
  files=("${files[@]/%/.sh}")
  read -d '' -ra libraries < <(cd "$SCRIPTS" && sed -n 's/^import //p' -- "${files[@]}" </dev/null)
  import "${libraries[@]}"
  while (($#)); do
    { begun=$(judge_some "$@" 5>&1 >&4); } 4>&1 || (report_crash "${@:${#begun}:1}")
    shift $((${#begun} ? ${#begun} : 1))
  done
}

# judge_some ID...: in a subshell. Writes a dot to descriptor 5 as it begins each.
# A fork costs more than most verdicts, so they share one, and none sees the variables or the tables in use of another.
# A fix may change the models' state, so it is the last thing that a subshell does.
judge_some() {
  local _each _name _names _kept _in_use _list=$WORK/variables.$BASHPID _fixed=''
  declare -n >"$_list" && read -r -d '' _in_use <"$_list"
  _in_use=${_in_use//declare -n/declare -gn}
  list_variables
  _kept=" ${_names[*]} "
  for _each; do
    printf . >&5
    judge_recommendation "$_each"
    [[ -z $_fixed ]] || break
    list_variables
    for _name in "${_names[@]}"; do [[ $_kept == *" $_name "* ]] || unset -v "$_name"; done
    unset -f judge
    eval "$_in_use"
  done
  return 0
}

# Sets `_names` to the variables in lower case. The file saves a fork.
list_variables() {
  compgen -v -X '[!a-z]*' >"$_list"
  mapfile -t _names <"$_list"
}
