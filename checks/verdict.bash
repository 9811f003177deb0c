# Reports, as a bats test, the verdict on the recommendation that the test is named after.
# checks/run audits once for all files; a file that is run on its own audits its own chapter.

setup_file() {
  [[ -z ${SURITUNE_VERDICTS-} ]] || return 0
  local chapter=${BATS_TEST_FILENAME##*/}
  SURITUNE_VERDICTS=$(mktemp)
  export SURITUNE_VERDICTS OWN_VERDICTS=yes
  ONLY=${chapter%.bats} "$BATS_TEST_DIRNAME/run" --verdicts >"$SURITUNE_VERDICTS"
}

teardown_file() {
  [[ -z ${OWN_VERDICTS-} ]] || rm -f -- "$SURITUNE_VERDICTS"
}

report_verdict() {
  # bats traces every line that it runs, so one fork to pick the lines is quicker than a loop.
  local lines outcome
  mapfile -t lines < <(grep -F -- "<$BATS_TEST_DESCRIPTION>" "$SURITUNE_VERDICTS")
  IFS=$'\t' read -r _ outcome _ <<<"${lines[0]-}"
  lines=("${lines[@]#*$'\t'*$'\t'}")
  case $outcome in
    pass) ;;
    warn) printf '# %s\n' "WARN $BATS_TEST_DESCRIPTION" "${lines[@]}" >&3 ;;
    unknown | n/a | waived) skip "${lines[0]}" ;;
    *)
      printf '%s\n' "${lines[@]:-the audit gave no result}"
      return 1
      ;;
  esac
}
