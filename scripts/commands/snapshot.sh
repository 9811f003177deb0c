# Save what an audit reads, to judge elsewhere or to attach to a ticket.
#
# Examples:
#   sudo suritune snapshot                          writes suritune-HOST-TIME.tar.gz here
#   sudo suritune snapshot --output before.tar.gz
#   ssh sensor sudo suritune snapshot --output - >sensor.tar.gz
#
# Options:
#   --output FILE       a .tar.gz, .tar.xz or .tar; a new folder, if it ends in /; - for standard output
#   --interface IF      include this port too; may be repeated
#   --window SECONDS    how long to watch the counters; by default, until Suricata refreshes its own
#   --site FILE         the site file to put in it, or none; /etc/suritune.conf by default
#
# It changes nothing. A snapshot holds names, numbers and listed settings, and no free text; the manual's page
# on auditing has the list. The name of the file goes to standard output.
import collect/collect collect/public collect/save audit/drift audit/site

main() {
  local output added host=${HOSTNAME%%.*}
  parse_options 'output= interface+ window= site=' 0 "$@"
  option_number window 1 3600
  TZ=UTC printf -v output 'suritune-%s-%(%Y%m%dT%H%M%SZ)T.tar.gz' "${host//[!A-Za-z0-9_-]/_}" -1
  output=${OPTION[output]-$output}
  vet_output "$output"
  # Here --interface adds to the site's ports, which an audit of the snapshot will look for.
  added=${OPTION[interface]-}
  unset 'OPTION[interface]'
  read_site ''
  [[ -z $added ]] || { OPTION[interface]="$added ${OPTION[interface]-}" && unset 'OPTION[interface.from]'; }
  collect_snapshot
  collect_drift
  make_public
  keep_site
  save_snapshot "$output"
}
