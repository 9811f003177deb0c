# From the arguments of `suritune diagnose` to facts. All that they hold becomes one snapshot.
import collect/files diagnose/examine

gather_inputs() {
  local each
  if (($# == 0)); then
    open_input ''
    list_input 'this machine' live
    return
  fi
  PASTED=$WORK/pasted
  mkdir -- "$PASTED" || die "cannot write to $WORK"
  for each; do take_input "$each"; done
  if [[ -n $BROUGHT_SNAPSHOT ]]; then join_snapshot; else join_files; fi
}

join_snapshot() {
  local parts=("$PASTED"/*)
  SOURCE_KIND=snapshot SNAPSHOT=$BROUGHT_SNAPSHOT
  left_out statistics "the snapshot's own statistics were used"
  if ((${#parts[@]})); then
    # The user's folder stays as it is, and no link in it may lead a write elsewhere.
    SNAPSHOT=$WORK/joined
    {
      cp -R -- "$BROUGHT_SNAPSHOT" "$SNAPSHOT" && chmod -R u+rwX -- "$SNAPSHOT" && rm -rf -- "$SNAPSHOT/pasted" &&
        find "$SNAPSHOT" -path "$SNAPSHOT/sys/*" -prune -o -type l -exec rm -- {} + &&
        mv -- "$PASTED" "$SNAPSHOT/pasted"
    } || die "cannot write to $WORK"
    place_parts
  fi
  read_site 'the snapshot'
  read_facts
  lay_out
}

join_files() {
  local closed=()
  SOURCE_KIND=statistics SNAPSHOT=$WORK/statistics
  { mkdir -p -- "$SNAPSHOT"/{commands/suricata/0,proc} && mv -- "$PASTED" "$SNAPSHOT/pasted"; } || die "cannot write to $WORK"
  place_parts
  find_pasted_method
  join_statistics && return
  refuse_if_nothing
  read_site 'the files' without-ports
  : >"$WORK/runs"
  write_closing_counts
  stand_in_for_sensor "${closed[@]}"
}

# One Suricata writes the same counts to stats.log and to eve.json, with times that do not compare. The first form
# that has any is read.
join_statistics() {
  local at form files problem none='it contains no statistics of Suricata'
  local -A of_form=()
  for at in "${!STATISTICS_FILES[@]}"; do
    form=json
    [[ $(read_utf8 "${STATISTICS_FILES[at]}" | head -c 4096 | tr -d '\0') == *'"'*:* ]] || form=table
    of_form[$form]+=" $at"
  done
  input_problem form
  for form in table json; do
    files=()
    for at in ${of_form[$form]-}; do files+=("${STATISTICS_FILES[at]}"); done
    ((${#files[@]})) || continue
    if [[ -n ${MACHINE[suricatas]-} ]]; then
      set_aside "$form" 'the same counters were read from stats.log'
    elif ((${#files[@]} == 1)); then
      try_statistics "${files[0]}" 'the statistics' || set_aside "$form" "${problem:-$none}"
    else
      try_statistics - 'the statistics' < <(for at in "${files[@]}"; do read_utf8 "$at" && echo; done) ||
        set_aside "$form" "${problem:-$none}"
    fi
  done
  [[ -n ${MACHINE[suricatas]-} ]]
}

set_aside() {
  local at
  for at in ${of_form[$1]}; do INPUTS[at]+=$'\037'$2; done
}

refuse_if_nothing() {
  local record name kind remark why lines=()
  for kind in "$SNAPSHOT"/pasted/*; do [[ ! -s $kind || -n ${LEFT_OUT[${kind##*/}]-} ]] || return 0; done
  for record in "${INPUTS[@]}"; do
    IFS=$'\037' read -r name kind remark why <<<"$record"
    [[ -z $kind ]] || why=${why:-${LEFT_OUT[$kind]-}}
    lines+=("$name: ${why:-$remark}")
  done
  ((${#lines[@]} <= 2)) || lines=("${lines[0]}" "nor can any of $((${#lines[@]} - 1)) other inputs be used")
  die "${lines[@]}" "'suritune diagnose --help' lists what it reads"
}

print_inputs() {
  local kind
  printf 'input\037%s\n' "${INPUTS[@]}"
  for kind in "${!LEFT_OUT[@]}"; do print_record left-out "$kind" "${LEFT_OUT[$kind]}"; done
}
