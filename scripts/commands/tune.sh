# Measure what would make Suricata faster, with your own rules and traffic.
#
# Examples:
#   sudo suritune tune --pcap sample.pcap --save tuned.json     the running Suricata's configuration and rules
#   suritune tune --pcap sample.pcap --config suricata.yaml --rules suricata.rules --budget 600
#   suritune tune --from tuned.json --format html               draw a saved result
#   suritune tune --from tuned.json --format yaml --with bypass-encrypted
#
# Options:
#   --pcap FILE         a capture of the sensor's own traffic; about 300000 packets are enough
#   --config FILE       a suricata.yaml; by default that of the running Suricata, else the packaged one
#   --rules FILE        use these rules, and not those that the configuration names
#   --suricata FILE     the binary; by default that of the running Suricata, else the one on PATH
#   --budget SECONDS    the most time that it may take; 1800 by default
#   --only NAME         try only these candidates; 'costs' finds where the time goes
#   --save FILE         also write the result there as JSON, for --from and for 'suritune apply --tuned'
#   --from FILE         show a saved result, and measure nothing
#   --with NAME         add this trade-off to the YAML, which otherwise has none
#   --format F          text (the default), json, yaml or html
#
# It changes nothing, and needs no root. It runs Suricatas of its own in a private directory under TMPDIR.
# On a live sensor they run at the lowest priority, and never on the cores of pinned workers.
# Exit status: 0, whether or not anything gains; 2 for bad usage, unreadable input, too little memory or a Suricata that fails.
import reports/page tune/saved tune/tune

main() {
  local option result saved
  parse_options 'pcap= config= rules= suricata= budget= only+ save= from= with+ format=' 0 "$@"
  option_choice format text json yaml html
  option_number budget 10 86400
  [[ -z ${OPTION[with]-} || ${OPTION[format]-} == yaml ]] || usage_error '--with goes with --format yaml'
  require awk jq
  check_manual_address
  make_work_folder
  if [[ -n ${OPTION[from]-} ]]; then
    for option in pcap config rules suricata budget only save; do
      [[ -z ${OPTION[$option]-} ]] || usage_error "--from and --$option exclude each other"
    done
    open_tune_result result "${OPTION[from]}"
  else
    [[ -n ${OPTION[pcap]-} ]] || usage_error 'it needs --pcap with a capture, or --from with a saved result'
    vet_names only costs
    vet_names with
    vet_place_to_save
    require taskset renice setsid timeout
    OPTION[budget]=${OPTION[budget]-1800} result=$WORK/result.json
    run_tune >"$result" || die "cannot write the result to $WORK"
    save_tune_result "$result"
  fi
  saved=${OPTION[from]-${OPTION[save]-}}
  [[ -f $saved ]] || saved=''
  case ${OPTION[format]-text} in
    json) cat -- "$result" ;;
    yaml) vet_trade_offs "$result" && render tune/yaml --arg with "${OPTION[with]-}" <"$result" ;;
    text) render reports/tune/text --arg saved "$saved" <"$result" ;;
    html) render_page tune --arg saved "$saved" <"$result" ;;
  esac || answer_lost
}
