# Keep the changes of an 'apply --revert-after', so that they are not undone automatically.
#
# Examples:
#   sudo suritune apply --revert-after 300
#   sudo suritune confirm
#
# 'suritune revert' can still undo the changes later.
# Exit status: 0 confirmed, 1 nothing to confirm (the changes may already have been reverted).
import apply/journal

main() {
  parse_options '' 0 "$@"
  need_root
  take_lock wait
  if [[ ! -e $UNCONFIRMED ]]; then
    note 'no apply is waiting to be confirmed; if its time ran out, it was already reverted'
    return 1
  fi
  read_journal
  [[ -n ${RUN_DONE[*]: -1} ]] || die "the last apply did not finish; 'suritune revert --last' undoes it"
  rm -f -- "$UNCONFIRMED" || die "cannot remove $UNCONFIRMED"
  echo 'Confirmed: the changes stay.'
}
