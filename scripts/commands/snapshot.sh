# Save everything that an audit reads, to check it on another machine or attach it to a ticket.
#
# Examples:
#   sudo suritune snapshot                          write suritune-HOST-TIME.tar.gz in the current directory
#   sudo suritune snapshot --output before.tar.gz
#   ssh sensor sudo suritune snapshot --output - >sensor.tar.gz
#
# Options:
#   --output FILE       a .tar.gz, .tar.xz or .tar file, a new directory (end it with /), or - for standard output
#   --interface IF      also include this interface; may be repeated
#   --window SECONDS    how long to watch the counters; by default, until Suricata next updates its statistics
#   --site FILE         the site file to include, or none; /etc/suritune.conf by default
#
# snapshot changes nothing, and prints the name of the file. A snapshot contains names, numbers and a fixed list of
# settings, but no free text. The manual's page "Auditing a sensor" has the details.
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
