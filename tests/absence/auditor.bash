# Audits a snapshot step by step, as auditor.py says on standard input. Arguments: those of `suritune check`.
# shellcheck disable=SC2317 # the functions that it replaces are called by suritune
source "$PROJECT/scripts/core/base.sh"
import core/cli audit/audit diagnose/examine

# Runs each line, and ends its output with a line that holds a full stop. `(serve)` forks the audit so far.
serve() {
  echo .
  while IFS= read -r request <&3; do
    eval "$request"
    echo .
  done
}

start() {
  parse_options 'from= interface+ profile= bios= site=' 0 "$@"
  make_work_folder
  obtain_snapshot_and_site
  select_ids ALL_IDS
  # Everything is read once, here, and not in each fork.
  import "${FACT_STAGES[@]}"
  (judge_recommendation() { :; } && judge_all "${ALL_IDS[@]}" && echo "${!IMPORTED[*]}") >"$WORK/modules"
  read -ra modules <"$WORK/modules"
  import "${modules[@]}"
}

finish_facts() {
  (($# == 0)) || derive_facts "$@"
  read_facts none
  note_site
  lay_out
}

# As judge_all, without the fixes and without a fork for each id.
verdicts() {
  local each
  wants_fix() { false; }
  for each; do judge_recommendation "$each"; done
}

# The records of `drops`, for auditor.py to render.
drops() {
  open_input() { SOURCE_KIND=snapshot; }
  render() { :; }
  examine_loss "$SNAPSHOT" /dev/null
  printf '%s\n' "$(<"$WORK/drops-records")"
}

exec 3<&0 </dev/null
start "$@"
serve
