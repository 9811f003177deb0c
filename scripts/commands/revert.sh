# Undo 'suritune apply': put back each value and file that it changed.
#
# Examples:
#   sudo suritune revert --dry-run             show what would be put back
#   sudo suritune revert                       back to before the first apply
#   sudo suritune revert --last --allow link-reset,restart
#
# Options:
#   --dry-run       only show the steps
#   --last          undo the latest run alone
#   --allow LIST    consent to link-reset, restart, inline-outage, addressed-port
#   --yes           do not ask; it gives none of the consents of --allow
#   --forget        drop from the journal what cannot be put back, after one more try
#
# A value that has changed since apply set it is kept, and named. It asks for the same consents as apply.
# It also follows a run that was killed. It never reboots.
# Exit status: 0 done or nothing to do, 1 something could not be put back, 2 it was refused and changed nothing.
import apply/revert

main() {
  parse_options 'dry-run last allow+ yes forget' 0 "$@"
  vet_consents
  revert_runs
}
