# Remembers which runs have passed, and with which inputs, so that `lab/run --full` can resume.
# A run is "SCENARIO IMAGE [PAGE]". These functions are about the one that choose_run has named.

# What the lab writes, what only the experiments read, and what only chooses the runs.
NOT_INPUTS=(lab/{scenarios,results,'evidence*',recorded-verdicts.json,'experiment*',measure,contenders,run,lab.mk})
NOT_INPUTS+=('*/__pycache__' '*.md')
# Each of these is an input only of the scenarios that use it, so that a fix in one repeats few runs.
HELPERS=('lab/*.bash' 'lab/manual*')

# The other words of a scenario stay in the subshell.
manual_steps() (source "$LAB/manual.bash" && manual_steps "$@")

choose_run() {
  read -r name image page <<<"$1"
  folder=$RESULTS/$name${page:+-$page}-$image
  title=$name${page:+" (page $page)"}
  [[ $image == none ]] || title+=" on $image"
}

# describe_files PATH...: the name, the right to run and the content of each file under these paths of the checkout.
describe_files() {
  local pattern pruned=()
  for pattern in "${NOT_INPUTS[@]}" "${HELPERS[@]}"; do pruned+=(-path "$pattern" -prune -o); done
  (cd "$CHECKOUT" && find "$@" "${pruned[@]}" -type f \( -perm -u+x -print -o -true \) -exec sha256sum {} +) |
    LC_ALL=C sort
}

read_shared_inputs() { shared_inputs=$(describe_files scripts checks examples packaging lab Makefile Vagrantfile); }

# Sets passed_elsewhere[RUN] to the number of its tests, and its inputs.
read_unfinished_run() {
  local run pass
  declare -gA passed_elsewhere=()
  while read -r run pass; do passed_elsewhere[$run]=$pass; done < <("$LAB/evidence" unfinished)
}

# The scenario's file, and each helper that it names, directly or through another helper.
list_own_files() {
  local files=("$SCENARIOS/$name.bats" "$LAB/vm") at word helper
  for ((at = 0; at < ${#files[@]}; at++)); do
    while read -r word; do
      for helper in "$LAB$word.bash" "$LAB$word" "$LAB$word.py"; do
        [[ -f $helper && $helper == "$LAB"/@(*.bash|manual*) && " ${files[*]} " != *" $helper "* ]] || continue
        files+=("$helper")
      done
    done < <(grep -oE '/[a-z_-]+' "${files[at]}")
  done
  printf '%s\0' "${files[@]}"
}

describe_own_inputs() {
  local pages
  if [[ $name == "$PROVOKED" ]]; then
    describe_files tests
    return
  fi
  list_own_files | xargs -0 cat
  read -ra pages <<<"${page:-$(declared "$name" pages)}"
  ((${#pages[@]} == 0)) || manual_steps blocks "${pages[@]}"
}

# Sets $inputs, $tests and $state: new, passed, changed (it passed with other inputs), failed or skipped.
# A run that was not made in this checkout may have passed in another, as part of a whole run that is not finished.
read_state() {
  local earlier=''
  inputs=$({ echo "$shared_inputs" && describe_own_inputs; } | short_hash)
  state=new tests=0
  if [[ -s $folder/state ]]; then
    read -r state tests earlier <"$folder/state"
  elif [[ ${passed_elsewhere[${folder##*/}]-} ]]; then
    read -r state tests earlier <<<"passed ${passed_elsewhere[${folder##*/}]}"
  fi
  [[ $state != passed || $earlier == "$inputs" ]] || state=changed
}

# save_state STATE TESTS SECONDS. The times are kept apart from the results, which each run replaces.
save_state() {
  echo "$1 $2 $inputs" >"$folder/state"
  [[ $1 != passed ]] || { mkdir -p "$RESULTS/times" && echo "$3" >"$RESULTS/times/${folder##*/}"; }
}

forget_state() {
  rm -f "$folder/state"
  unset 'passed_elsewhere[${folder##*/}]'
  "$LAB/evidence" progress "${folder##*/}" new 0 -
}

earlier_seconds() { cat "$RESULTS/times/${folder##*/}" 2>/dev/null || true; }

duration() {
  local minutes=$((($1 + 59) / 60))
  if ((minutes < 60)); then echo "$minutes min"; else echo "$((minutes / 60)) h $((minutes % 60)) min"; fi
}

# say_what_is_left RUN...
say_what_is_left() (
  local run seconds total=0 timed=0 line="# Runs left: $#."
  for run; do
    choose_run "$run"
    seconds=$(earlier_seconds)
    [[ -z $seconds ]] || total=$((total + seconds)) timed=$((timed + 1))
  done
  if ((timed == $# && timed > 0)); then
    line+=" They took $(duration "$total") when they last passed."
  elif ((timed > 0)); then
    line+=" $timed of them took $(duration "$total") when they last passed. There is no estimate for the other $(($# - timed))."
  elif (($#)); then
    line+=' There is no time estimate, because none of them has passed here before.'
  fi
  echo "$line"
)

# list_states RUN...
list_states() {
  local run seconds left=()
  local -A words=([new]='not run' [passed]=passed [changed]='inputs changed' [failed]=failed [skipped]='all skipped')
  read_shared_inputs
  for run; do
    choose_run "$run"
    read_state
    seconds=$(earlier_seconds)
    printf '%-15s %10s  %s\n' "${words[$state]}" "${seconds:+$(duration "$seconds")}" "$title"
    [[ $state == passed ]] || left+=("$run")
  done
  say_what_is_left "${left[@]}"
}
