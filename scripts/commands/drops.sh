# Say where packets are lost, why, and what to try first.
#
# Examples:
#   sudo suritune drops                         follow the packets through the running sensor
#   sudo suritune drops --watch                 the same, again and again, by queue and by worker
#   suritune drops --from stats.log             from Suricata's statistics alone, on any machine
#   suricatasc -c dump-counters | suritune drops --from -
#   suritune drops --from eve.json.gz --format html >loss.html
#
# Options:
#   --from FILE         a snapshot, stats.log, eve.json or the answer to dump-counters, plain or
#                       compressed; - is standard input
#   --interface IF      this interface alone; may be repeated
#   --window SECONDS    how long to watch the counters; by default, until Suricata refreshes its own
#   --site FILE         interfaces and limits, or none; by default the sensor's own /etc/suritune.conf
#   --watch             refresh in place until interrupted
#   --format F          text (the default), json, or html: one page with plots over time
#
# Of a log, the last five minutes are checked.
# It changes nothing. Without root it works, and marks what it could not see.
# Exit status: 0 nothing failed, 1 packets are lost or a fault costs alerts, 2 bad usage or unreadable input.
import diagnose/examine reports/page

main() {
  parse_options 'from= interface+ window= site= watch format=' 0 "$@"
  option_choice format text json html
  option_number window 1 3600
  [[ -z ${OPTION[from]-} || -z ${OPTION[watch]-}${OPTION[window]-} ]] ||
    usage_error '--watch and --window are for a live sensor, and do not go with --from'
  [[ -z ${OPTION[watch]-} || ${OPTION[format]-text} == text ]] || usage_error '--watch prints only text'
  require awk jq
  make_work_folder
  if [[ -n ${OPTION[watch]-} ]]; then
    import reports/drops/watch
    watch_drops
  fi
  examine_loss "${OPTION[from]-}" "$WORK/drops.json"
  case ${OPTION[format]-text} in
    json) print_json "$WORK/drops.json" ;;
    html) render_page drops <"$WORK/drops.json" ;;
    text) render reports/drops/text <"$WORK/drops.json" ;;
  esac || answer_lost
  answer_status "$WORK/drops.json"
}
