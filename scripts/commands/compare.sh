# Show what a change did: settings, results and loss, before and after.
#
# Examples:
#   sudo suritune snapshot --output before.tar.gz     and after the change, after.tar.gz
#   suritune compare before.tar.gz after.tar.gz       text to paste in a change ticket
#   suritune compare old/stats.log stats.log          loss alone, from Suricata's statistics
#
# Options:
#   --interface IF      this interface alone; may be repeated
#   --format F          text (the default) or json
#
# BEFORE and AFTER are snapshots, or any file that 'suritune drops --from' reads. It warns where the two
# loads differ too much for their loss to be compared.
# Exit status: 0, or 1 where 'suritune drops' would give 1 for AFTER; 2 for bad usage or input.
import diagnose/examine diagnose/side

main() {
  parse_options 'interface+ format=' 2 "$@"
  option_choice format text json
  [[ -n ${ARGUMENTS[0]-} && -n ${ARGUMENTS[1]-} ]] || usage_error 'name two snapshots, BEFORE and AFTER'
  [[ ${ARGUMENTS[0]}/${ARGUMENTS[1]} != -/- ]] || usage_error 'only one of the two can be standard input'
  require awk jq
  make_work_folder
  # Facts are global, so each side has a shell of its own.
  (read_side before "${ARGUMENTS[0]}") && (read_side after "${ARGUMENTS[1]}") || exit
  render diagnose/compare --null-input --slurpfile drops <(cat -- "$WORK"/{before,after}/drops.json) \
    --rawfile before "$WORK/before/side" --rawfile after "$WORK/after/side" >"$WORK/compare.json" ||
    die "cannot write the results to $WORK"
  if [[ ${OPTION[format]-text} == json ]]; then
    print_json "$WORK/compare.json"
  else
    render reports/drops/compare-text <"$WORK/compare.json"
  fi || answer_lost
  answer_status "$WORK/compare.json"
}
