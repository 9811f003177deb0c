# Undo 'suritune apply': restore each value and file that it changed.
#
# Examples:
#   sudo suritune revert --dry-run             show what would be restored
#   sudo suritune revert                       return to the state before the first apply
#   sudo suritune revert --last --allow link-reset,restart
#
# Options:
#   --dry-run       only show the steps
#   --last          undo only the latest run
#   --allow LIST    allow the disruptive steps link-reset, restart, inline-outage, addressed-port
#   --yes           do not ask for confirmation; disruptive steps still need --allow
#   --forget        try once more, then remove from the journal any value that cannot be restored
#
# If a value has changed since apply set it, revert keeps that value and reports it. Disruptive steps need your
# consent, as with apply. revert also works after a run that was killed. It never reboots.
# Exit status: 0 done or nothing to do, 1 something could not be restored, 2 refused to start and changed nothing.
import apply/revert

main() {
  parse_options 'dry-run last allow+ yes forget' 0 "$@"
  vet_consents
  revert_runs
}
