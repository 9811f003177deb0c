# Run an audit on the housekeeping CPUs, and write Prometheus metrics to a file.
#
# Examples:
#   sudo suritune metrics /var/lib/prometheus/node-exporter/suritune.prom
#   sudo suritune metrics --window 60 /var/lib/prometheus/node-exporter/suritune.prom
#
# Options:
#   --from, --interface, --profile, --only, --window, --bios, --site, --strict    as for 'suritune check'
#
# suritune-audit.timer runs this command. It changes nothing but the file. The file is replaced atomically, so a
# scrape never reads a partial file. If the audit cannot finish, the file reports that and contains no results.
# Exit status: 0 the metrics were written, even if checks failed; 2 the audit could not finish, or the file
# could not be written.
import collect/housekeeping

WHOLE='suritune_audit_success 1'
BROKEN='# HELP suritune_audit_success 1 if the audit ran to its end, whatever it found.
# TYPE suritune_audit_success gauge
suritune_audit_success 0'

main() {
  local file name metrics options=()
  parse_options 'from= interface+ profile= only+ window= bios= site= strict' 1 "$@"
  file=${ARGUMENTS[0]-}
  vet_metrics_file "$file"
  for name in "${!OPTION[@]}"; do
    if [[ $name == strict ]]; then options+=(--strict); else options+=("--$name=${OPTION[$name]}"); fi
  done
  extend_nice_to_session
  move_to_housekeeping
  # A crash can end with status 1 too, so the answer's last line must also be there.
  metrics=$("$BASH" "$SCRIPTS/suritune" check --format prometheus "${options[@]}")
  if (($? <= 1)) && [[ $metrics == *$'\n'"$WHOLE" ]]; then
    publish "$file" "$metrics"
  else
    publish "$file" "$BROKEN"
    die "the audit could not finish, and $file now reports that"
  fi
}

# Refuses before the window has been waited out, not after.
vet_metrics_file() {
  local folder
  [[ -n $1 ]] || usage_error 'name the file to write'
  [[ $1 == *.prom ]] || die "$1: node_exporter reads only files whose names end in .prom"
  [[ ! -e $1 || -f $1 ]] || die "$1: not a regular file"
  folder=$(dirname -- "$1")
  [[ -d $folder ]] || die "$folder: no such directory; name a file in node_exporter's --collector.textfile.directory"
  [[ -w $folder ]] || die "$folder: cannot write there; run it with sudo, or add the directory to the service's ReadWritePaths"
}

# publish FILE TEXT: the draft's name does not end in .prom, so node_exporter passes over it.
publish() {
  local draft
  draft=$(mktemp -- "$1.XXXXXX" 2>/dev/null) || die "$1: cannot write the metrics; is the disk full?"
  { printf '%s\n' "$2" >"$draft" && chmod 644 -- "$draft" && mv -fT -- "$draft" "$1"; } 2>/dev/null && return
  rm -f -- "$draft"
  die "$1: cannot write the metrics; is the disk full?"
}
