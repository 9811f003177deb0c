# Say what is wrong from whatever you have: logs, statistics, a YAML, a paste.
#
# Examples:
#   suritune diagnose paste.txt                 a forum post or a terminal's text, prompts and all
#   suritune diagnose stats.log suricata.log suricata.yaml top.txt
#   journalctl -u suricata | suritune diagnose -
#   sudo suritune diagnose                      this machine, also when Suricata is not running
#
# Arguments:
#   FILE|DIRECTORY|-    any number; each is recognised by its content, and may be compressed or an archive
#
# Options:
#   --format F          text (the default), json, or html: one page that stands alone
#
# It reads stats.log, eve.json, dump-counters, suricata.log, journalctl, systemctl, dmesg, suricata.yaml,
# --dump-config, --build-info, ethtool, ip -s link, top -H, /proc/interrupts, a snapshot and an sosreport.
# It changes nothing, and needs no root for files.
# Exit status: 0 no fault was found, 1 a fault was found, 2 bad usage or nothing that it knows in the input.
import diagnose/gather reports/page

main() {
  parse_options 'format=' "$#" "$@"
  option_choice format text json html
  require awk jq
  make_work_folder
  gather_inputs "${ARGUMENTS[@]}"
  judge_loss '' "$WORK/drops.json"
  print_inputs >>"$WORK/drops-records"
  render diagnose/answer --rawfile records "$WORK/drops-records" --rawfile schema "$SCRIPTS/data/facts.tsv" \
    <"$WORK/drops.json" >"$WORK/answer.json" || die "cannot write the results to $WORK"
  case ${OPTION[format]-text} in
    json) cat -- "$WORK/answer.json" ;;
    html) render_page diagnose <"$WORK/answer.json" ;;
    text) render reports/diagnose/text <"$WORK/answer.json" ;;
  esac || answer_lost
  ! has_failed "$WORK/answer.json"
}
